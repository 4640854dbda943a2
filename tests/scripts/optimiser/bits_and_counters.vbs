' Branches on bits whose other arm would fail, division by constants and powers of two, and counters that become Longs.
Function Pick(n, table)
    If n And 1 Then Pick = table(n) Else Pick = table(-n) + 1
End Function

Function Halved(n)
    If n < 0 Then Halved = ((n And &H7FFFFFFF) \ 2) Or &H40000000 Else Halved = n \ 2
End Function

Function Counted(first, steps, by)
    Dim n, turn
    n = first
    For turn = 1 To steps
        If by > 0 Then n = n + 1 Else n = n - 1
    Next
    Counted = n & " " & TypeName(n)
End Function

Function ThereAndBack(first)
    Dim n, turn
    n = first
    For turn = 1 To 5 : n = n + 1 : Next
    For turn = 1 To 5 : n = n - 1 : Next
    ThereAndBack = n & " " & TypeName(n)
End Function

Dim n, line, divisor
For Each n In Array(1, -2, 3, 0)
    line = line & " " & Pick(n, Array(10, 20, 30, 40)) & " " & Halved(n)
Next
WScript.Echo line

For Each n In Array(2147483646, 1000002, -8, 6)
    line = (n + 1) Mod 1000003 & " " & (n + 1) \ 7 & " " & (n + 1) Mod 8 & " " & (n + 1) \ 2147483647
    For Each divisor In Array(1, 4, 6, -4, 1073741824)
        line = line & " " & (n And &H7FFFFFFF) \ divisor
    Next
    WScript.Echo line
Next

For n = 2 To 3
    WScript.Echo Counted(32765, n, 1), Counted(CInt(-32766), n, -1), Counted(-32770, n, 1), Counted(Empty, n, 1)
    WScript.Echo ThereAndBack(32760 + n)
Next
