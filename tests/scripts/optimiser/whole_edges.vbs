' Whole numbers change subtype at 16 and 32 bits, and start to round at 53, in the middle of a loop.
Sub Climb(ByVal value, ByVal stride)
    Dim i, line
    For i = 1 To 3
        value = value + stride
        line = line & " " & TypeName(value) & " " & value
    Next
    WScript.Echo Mid(line, 2)
End Sub

Climb 32766, 1
Climb -32767, -1
Climb 2147483646, 1
Climb -2147483647, -1
Climb Empty, Empty

Sub Saturate
    Dim i, value
    value = 67108864
    value = value * value * 2 - 2
    For i = 1 To 4
        value = value + 1
        WScript.Echo TypeName(value), value - 9007199254740990
    Next
End Sub
Saturate

On Error Resume Next
For Each number In Array(32767.4, 32767.5, -32768.5, -32768.6)
    result = Empty
    result = CInt(number)
    WScript.Echo TypeName(result), Err.Number
    Err.Clear
Next

Sub RoundedAndBounded()
    Dim list(2, 3), line, i
    For i = -3 To 3
        line = line & Round(i / 2) & TypeName(Round(i / 2)) & Round(i) & TypeName(Round(i)) & LBound(list, 2) & " "
    Next
    WScript.Echo line & TypeName(LBound(list))
End Sub
RoundedAndBounded
