' Joining in hot code: parts that are the target itself, copies that must not see an append, and every kind of part.
Dim kept, common, i, s, blank

Sub AppendBoth(target, part)
    Dim n
    For n = 1 To 3
        target = target & part & n
    Next
End Sub

Function Spoil()
    common = "spoilt"
    Spoil = "!"
End Function

Function Doubled(text)
    Dim n
    Doubled = text
    For n = 1 To 7
        Doubled = Doubled & Doubled
    Next
End Function

For i = 1 To 3
    s = "a" & i
    AppendBoth s, s
    WScript.Echo s

    common = "b" & i
    kept = common
    common = common & Spoil()
    WScript.Echo kept, common

    s = Empty
    s = s & Mid("xy", i, 1) & blank & (32766 + i) & "," & (i - 2147483647 - 2) & "," & (2147483645 + i)
    WScript.Echo s, Len(s), TypeName(blank & blank), Len(Doubled("c" & i))

    ' Half a character moves everything after it.
    s = ChrB(65) & ""
    s = s & "BC" & ChrB(0) & "a literal of more than twelve characters"
    WScript.Echo LenB(s), AscB(MidB(s, 2, 1)), Right(s, 5)
Next

s = String(300, "-")
For i = 1 To 3
    kept = s & "<" & i
    s = s & ">" & i
    WScript.Echo Right(kept, 7), Right(s, 7)
Next
