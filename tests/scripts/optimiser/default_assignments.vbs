' Assignments to a default property, which optimised loops call directly, and characters of a number or a string.
Class Store
    Private items(3)
    Public Default Property Get Item(index)
        If IsObject(items(index)) Then Item = "object" Else Item = items(index)
    End Property
    Public Property Let Item(index, value)
        items(index) = "let " & TypeName(value)
        value = 0
    End Property
    Public Property Set Item(ByVal index, value)
        Set items(index) = value
    End Property
End Class

Dim target, turn, given, report
On Error Resume Next
For Each target In Array(New Store, Array(0, 0, 0, 0), CreateObject("Scripting.Dictionary"), 5)
    report = TypeName(target) & ":"
    For turn = 1 To 4
        given = turn
        Select Case turn
            Case 2: Set target(turn) = New Store
            Case 3: Set target(turn) = given
            Case Else: target(turn) = given
        End Select
        report = report & " " & Err.Number & "/" & given : Err.Clear
    Next
    WScript.Echo report
Next

For Each given In Array("abc", -407, Empty, 70000)
    report = ""
    For turn = 1 To 6
        report = report & "[" & Mid(given, turn, 1) & "]"
    Next
    WScript.Echo report
Next
