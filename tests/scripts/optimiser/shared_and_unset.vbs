' Arrays that are written or locked while they are shared, Empty where a Double is expected, and `+` of strings.
Class Account
    Public Balance, History
    Sub Record(entry)
        History = original
        History(0) = entry
        Balance = Balance + entry
    End Sub
End Class

' `list` is `copy` under another name.
Sub Mark(list, value)
    WScript.Echo "before", copy(0), list(0)
    list(0) = value
    copy(1) = list(0) * 2
    WScript.Echo "after", copy(0), list(1)
End Sub

Sub Bump(element) : element = element + 100 : End Sub

Function Rate(amount)
    If amount > 2 Then Rate = 0.5
End Function

Dim original, copy, turn, element, held, weights(3), total, text
original = Array(1, 2)
For turn = 1 To 3
    copy = original
    Mark copy, turn * 10
    copy = original
    Bump copy(1)
    WScript.Echo Join(original), Join(copy)
    copy = original
    For Each element In copy
        copy(1) = -turn
        text = text + CStr(element) + ","
    Next
    Set held = New Account
    held.Record turn / 2
    held.Balance = held.Balance + Rate(turn)
    WScript.Echo Join(original), Join(held.History), held.Balance, TypeName(Rate(turn) + Rate(turn))
Next
WScript.Echo text

weights(2) = 1.5
For turn = 0 To 3
    If weights(turn) = 0 Then total = total + turn Else total = total + weights(turn)
    WScript.Echo TypeName(weights(turn)), total, TypeName(total)
Next

Dim first, second
For turn = 1 To 3
    WScript.Echo TypeName(first + second), first + second, second + "c"
    If turn = 1 Then second = "b" Else first = "a"
Next
