' Long texts and large patterns neither overflow the stack nor take exponential time.
Set re = New RegExp
text = String(100000, "a")
re.Pattern = "^(a|b)*$"
WScript.Echo re.Execute(text)(0).Length, re.Execute(text)(0).SubMatches(0)
re.Pattern = "(a+)+b"
WScript.Echo CStr(re.Test(text))
re.Pattern = "^(?:(?!b).)*$"
WScript.Echo CStr(re.Test(text))

' A lookahead or a backreference leaves as many choices open as it needs.
text = String(1200000, "a")
For Each pattern In Array("^(?!x).*$", "(?:(?!b).)*", "(a)\1*", "\w+(?=@)|a+", "(?:(.|\n)*?)$")
    re.Pattern = pattern
    WScript.Echo pattern, re.Execute(text)(0).Length
Next

' Groups are found even where backtracking to them would take for ever.
re.Pattern = "^(?:(a+)+b|(a)(a+))$"
With re.Execute(String(100, "a"))(0)
    WScript.Echo TypeName(.SubMatches(0)), .SubMatches(1), Len(.SubMatches(2))
End With

' This tells apart more characters than a byte can.
For i = 0 To 999
    words = words & "|" & ChrW(&H4E00 + i) & "x"
Next
re.Pattern = Mid(words, 2)
WScript.Echo re.Execute(ChrW(&H4DFF) & "x" & ChrW(&H4E00 + 900) & "x")(0).FirstIndex

' More patterns than the cache holds.
For i = 1 To 300
    re.Pattern = "^" & i & "$"
    If re.Test(i) And Not re.Test(i + 1) Then correct = correct + 1
Next
WScript.Echo correct
