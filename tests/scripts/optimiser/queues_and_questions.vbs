' Direct calls into Queue and Stack, questions about objects, and comparisons whose operands change subtype.
Class Noisy
    Private Sub Class_Terminate : released = released + 1 : End Sub
End Class
Class Hollow
    Public Default Property Get Value : End Property
End Class
Function IIf(condition, first, second)
    If condition Then IIf = first Else IIf = second
End Function

Dim pile, line, either, turn, released, value, other, row
Set pile = CreateObject("System.Collections.Stack")
Set line = CreateObject("System.Collections.Queue")
released = 0
On Error Resume Next
For turn = 1 To 3
    pile.Push turn : pile.Push New Noisy : line.Enqueue CCur(turn) : line.Enqueue Array(turn)
    pile.Pop
    WScript.Echo released, pile.Peek, pile.Count, TypeName(line.Dequeue), line.Count
Next
For turn = 1 To 4
    WScript.Echo pile.Pop
    If Err.Number <> 0 Then WScript.Echo Hex(Err.Number), Err.Description : Err.Clear
Next
For Each either In Array(pile, line, CreateObject("System.Collections.ArrayList"))
    either.Push 1
    WScript.Echo TypeName(either), either.Count, Err.Number : Err.Clear
Next
For Each value In line
    line.Dequeue
Next
WScript.Echo Hex(Err.Number), line.Count
On Error GoTo 0

For Each value In Array(New Noisy, New Hollow, Nothing, CreateObject("Scripting.Dictionary"), Empty, Null, Array())
    WScript.Echo TypeName(value), IsEmpty(value), IsNull(value), IsArray(value), IsObject(value)
Next

For Each value In Array(2, "10", "2", Empty)
    row = ""
    For Each other In Array(10, "10", "", Empty)
        row = row & IIf(value = other, "=", IIf(value < other, "<", ">")) & IIf(value = other, 1, 0.5) & " "
    Next
    WScript.Echo row
Next

On Error Resume Next
For Each value In Array(0, 255, 256, 1.5, 70000, -1, 2147483648)
    WScript.Echo RGB(value, 1, value)
    If Err.Number <> 0 Then WScript.Echo "error", Err.Number : Err.Clear
Next
