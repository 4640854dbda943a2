' Calls through GetRef, which optimised loops make directly once they have tested which procedure it is.
Function Twice(x) : Twice = x * 2 : End Function
Function Squared(x) : Squared = x * x : End Function
Function Pair(x, y) : Pair = x & y : End Function
Sub Bump(x) : x = x + 1 : End Sub
Function Inverse(x) : Inverse = 1 / (x - 2) : End Function
Class Negator
    Public Default Function Apply(x) : Apply = -x : End Function
End Class

Function Mapped(f)
    Dim n, x
    On Error Resume Next
    For n = 1 To 3
        x = n
        Mapped = Mapped & f(x) & "/" & x & " "
        If Err.Number <> 0 Then Mapped = Mapped & "error " & Err.Number & " " : Err.Clear
    Next
End Function

' The variable that was called through is replaced during the call.
Function Switching(x)
    Set current = GetRef("Twice")
    Switching = x + 100
End Function

Dim f, current, turn, kept
For Each f In Array(GetRef("Twice"), GetRef("squared"), GetRef("Bump"), GetRef("Inverse"), GetRef("Pair"), New Negator)
    WScript.Echo TypeName(f), IsEmpty(f), f Is f, Mapped(f)
Next
WScript.Echo Mapped(Array(5, 6, 7))

Set current = GetRef("Switching")
For turn = 1 To 3
    WScript.Echo current(turn)
Next

' A reference keeps the procedure that it was made for.
For turn = 1 To 3
    Set kept = GetRef("Twice")
    ExecuteGlobal "Function Twice(x) : Twice = " & turn * 1000 & " : End Function"
    WScript.Echo kept(turn), Twice(turn), GetRef("Twice")(turn), kept Is GetRef("Twice")
Next
