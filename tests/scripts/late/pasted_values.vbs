' Text with values pasted into it means the same once the engine shares one piece of code between texts of one shape.
Dim r, list(9)

Function Bumped(v)
    v = v + 1
    Bumped = v
End Function

Function Countdown(n)
    If n > 0 Then Countdown = Eval("Countdown(" & (n - 1) & ") & " & n)
End Function

Class Box
    Public Field
    Function Run(text)
        Dim own
        own = 5
        Execute text
        Run = own & "," & Field
    End Function
End Class

' What a text does, with a value in place of each question mark.
Function Outcome(kind, pattern, value, remark)
    Dim text, box
    text = Replace(pattern, "?", value) & remark
    On Error Resume Next
    r = Empty
    Select Case kind
        Case "Eval" : r = Eval(text)
        Case "Global" : ExecuteGlobal text
        Case "Method" : Set box = New Box : r = box.Run(text)
    End Select
    Outcome = TypeName(r) & " " & r & " " & Err.Number & " " & Err.Description
End Function

values = Array("1", "0", "7", "32767", "32768", "-3", "&H80000000", "2.5", "1e308", "#1/2/2003#", _
    """7""", """""", """a""""b""", """" & ChrW(&HD800) & """", "True", "1e999")
patterns = Array( _
    "Eval", "?", "Eval", "-?", "Eval", "? + ?", "Eval", "? = ""7""", "Eval", "CStr(7) = ?", "Eval", "? & Bumped(?) & ?", _
    "Eval", "Array(?, 2)(0)", "Eval", "(?).Missing", "Eval", "? +", _
    "Global", "r = ?", "Global", "list(?) = ? : r = list(?)", "Global", "Set r = ?", _
    "Global", "For k = 1 To 3 : r = r & Bumped(?) : Next", _
    "Global", "For k = ? To 3 Step 2 : r = r & TypeName(k) : Exit For : Next", _
    "Global", "Select Case ? : Case 7 : r = 1 : Case ""a""""b"" : r = 2 : Case Else : r = 3 : End Select", _
    "Global", "Function Made : Made = ? : End Function : r = Made", _
    "Global", "On Error Resume Next : r = 1 / ? : On Error GoTo ?", _
    "Method", "own = own + ? : Field = ?", "Method", "Const c = ? : own = c", "Method", "Dim d : d = ? : own = d")

' Each text is compiled alone at first.
Set expected = CreateObject("Scripting.Dictionary")
For p = 0 To UBound(patterns) Step 2
    For Each value In values
        expected(p & " " & value) = Outcome(patterns(p), patterns(p + 1), value, "")
    Next
Next

For i = 1 To 2000
    total = total + Eval(i & " * 2")
Next
WScript.Echo TypeName(total), total

For Each remark In Array(" ", "  ")
    For p = 0 To UBound(patterns) Step 2
        For Each value In values
            actual = Outcome(patterns(p), patterns(p + 1), value, remark)
            If actual = expected(p & " " & value) Then same = same + 1 Else WScript.Echo patterns(p + 1), value, actual
        Next
    Next
Next
WScript.Echo same, "of", 2 * expected.Count

' The code for a shape can be running more than once.
WScript.Echo Countdown(9)

' A bound is not a value that the code can be given.
Function Bound(n)
    Execute "Dim sized(" & n & ") : Bound = UBound(sized)"
End Function
WScript.Echo Bound(1), Bound(2), Bound(3), Bound(4)

' A name in a shape can change its meaning.
WScript.Echo Eval("Hex(10)"), Eval("Hex(11)"), Eval("Hex(12)")
ExecuteGlobal "Function Hex(n) : Hex = -n : End Function"
WScript.Echo Eval("Hex(13)"), Eval("Hex(14)")
