' Arrays that optimised code makes itself, and that move out of their block as they grow.
Class Noisy
    Public Name
    Private Sub Class_Terminate : WScript.Echo "released " & Name : End Sub
End Class
Function Named(name) : Set Named = New Noisy : Named.Name = name : End Function

Function Grown(count)
    Dim list(), n
    For n = 0 To count - 1
        ReDim Preserve list(n)
        list(n) = "e" & n
    Next
    ReDim Preserve list(count \ 2)
    ReDim Preserve list(count \ 2 + 1)
    Grown = list
End Function

' Every `Dim a()` starts as the same array, which none may change or lock for the others.
Function Unallocated(turn)
    Dim first(), second(), element
    On Error Resume Next
    For Each element In first : Next
    Err.Clear
    If turn = 1 Then ReDim first(turn) Else ReDim Preserve first(turn)
    first(turn) = turn
    Unallocated = UBound(second)
    Unallocated = Err.Number & " " & TypeName(second) & " " & Join(first, ",")
End Function

Function Fixed(turn)
    Dim counts(2)
    counts(turn Mod 3) = counts(turn Mod 3) + 1
    On Error Resume Next
    ReDim counts(5)
    Fixed = Err.Number & " " & Join(counts, ",")
End Function

Function Sized(upper)
    Dim list
    On Error Resume Next
    ReDim list(upper)
    If Err.Number = 0 Then Sized = UBound(list) Else Sized = "error " & Err.Number
End Function

Dim turn, list, inner, upper
For turn = 1 To 3
    WScript.Echo Join(Grown(turn * turn * turn * 2), ",")
    WScript.Echo Unallocated(turn), Fixed(turn)
Next
For Each upper In Array(0, -1, -2, 2.5, 23, 24, "3", Null, 2147483647, 4294967296)
    WScript.Echo Sized(upper)
Next

' Each element is a copy, and goes when the array does.
For turn = 1 To 2
    inner = Array(turn, 0)
    list = Array(inner, inner, Named("a" & turn), Mid("xyz", turn, 1), turn > 1, turn / 4, turn * 2000000000, Empty)
    inner(0) = "changed"
    list(1)(1) = "own"
    WScript.Echo Join(list(0), ","), Join(list(1), ","), list(3), list(4), list(5), list(6), TypeName(list(6))
    If turn = 1 Then ReDim list(1) Else ReDim Preserve list(1)
    WScript.Echo "resized"
Next

On Error Resume Next
list = Array(1, 2)
For Each inner In list
    ReDim list(3)
    WScript.Echo Err.Number, UBound(list) : Err.Clear
Next
