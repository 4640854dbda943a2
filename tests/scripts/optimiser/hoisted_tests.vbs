' Tests that are made before a loop, or for several statements at once, still fail at the right statement.
Class Point
    Public X, Y
End Class

Function SumOfRow(grid, row, last)
    Dim column
    For column = 0 To last
        SumOfRow = SumOfRow + grid(row, column)
    Next
End Function

Function Grown(count)
    Dim list(), n
    ReDim list(0)
    For n = 0 To count
        list(n) = n
        ReDim Preserve list(n + 1)
        Grown = Grown + list(n)
    Next
End Function

Sub Spread(a, b)
    Dim n, p, q
    Set p = a : Set q = b
    On Error Resume Next
    For n = 1 To 4
        p.X = p.X + 0.5
        q.X = q.X + 0.25
        p.Y = p.Y * 1E100
        q.X = q.X + 8
    Next
    WScript.Echo p.X, q.X, p.Y, Err.Number
End Sub

Function Made()
    Set Made = New Point
    Made.X = 0.5 : Made.Y = 1.5
End Function

Dim grid(1, 2), row, total, one
grid(0, 0) = 1 : grid(0, 1) = 2 : grid(0, 2) = 4 : grid(1, 0) = 8 : grid(1, 1) = 16 : grid(1, 2) = 32
On Error Resume Next
For row = 0 To 3
    total = "failed"
    total = SumOfRow(grid, row Mod 3, 2 + row \ 3)
    WScript.Echo total, Err.Number
    Err.Clear
Next
On Error GoTo 0
WScript.Echo Grown(100)

Set one = Made()
Spread Made(), Made()
Spread one, one
