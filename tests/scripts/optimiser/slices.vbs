' Parts of strings that hot code compares or joins without making them.
Dim shared_text, blank, i, n, s, line

Function Spoil()
    shared_text = "spoilt " & i
    Spoil = "!"
End Function

Function StartsWith(text, start)
    StartsWith = Left(text, Len(start)) = start
End Function

Sub AppendPart(target, source)
    Dim k
    For k = 1 To 6
        target = target & Mid(source, 2, 40 * k)
    Next
End Sub

Sub Edges(text)
    Dim k, line
    For k = 0 To 5
        line = line & Left(text, k) & "|" & Right(text, k) & "|" & Mid(text, k + 1) & "|" & Mid(text, 2, k) & " "
    Next
    WScript.Echo line
End Sub

Edges "abc"
Edges ""
Edges blank
Edges "ab" & ChrB(65)
Edges 1234

For i = 1 To 3
    WScript.Echo CInt(StartsWith("word" & i, "wo")), CInt(StartsWith("w", "wo")), CInt(StartsWith(blank, "")), _
        CInt(Right("000" & i, 2) = "02"), CInt(Mid("a b c", i, 3) <> Left("a b c", 3)), CInt(Left(TypeName(i), 3) = "Int")
Next

' A call between the part and its use may free the whole.
For i = 1 To 3
    shared_text = String(20, "x") & i
    WScript.Echo Right(shared_text, 2) & Spoil() & Left(shared_text, 3)
Next

' Growing a string may move the text that is being added to it.
For i = 1 To 3
    s = "ab" & i
    AppendPart s, s
    line = "ab" & i
    For n = 1 To 6
        line = line & Mid(line, 2, 40 * n)
    Next
    WScript.Echo Len(s), Right(s, 6), CInt(s = line)
Next

' A failed test between the part and its use repeats both.
On Error Resume Next
For Each n In Array(2, 1.5, "3", -1, Null, 40000, 3000000000)
    Err.Clear
    s = "unset"
    s = Left("abcdef", 2) & Right("uvwxyz", n) & CStr(i) & Mid("klmno", n)
    WScript.Echo s, Err.Number
Next
