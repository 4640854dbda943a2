' What patterns match. Each line gives every match, with its groups in brackets.
Sub Show(pattern, flags, text)
    Dim re, m, group, line
    Set re = New RegExp
    re.Pattern = pattern
    re.Global = True
    re.IgnoreCase = InStr(flags, "i") > 0
    re.Multiline = InStr(flags, "m") > 0
    For Each m In re.Execute(Unescape(text))
        line = line & " " & m.FirstIndex & ":" & Escape(m.Value)
        For Each group In m.SubMatches
            If IsEmpty(group) Then line = line & "[-]" Else line = line & "[" & Escape(group) & "]"
        Next
    Next
    WScript.Echo pattern & line
End Sub

Show "a*", "", "baab"
Show "a+?", "", "aa"
Show "a|ab", "", "ab"
Show "a{2}b{1,}c{,2}", "", "aabbc{,2}"
Show "\bx\B.", "", "ax xy"

' A dot matches a carriage return, and each half of a CRLF ends a line.
Show ".+", "", "a%0D%0Ab"
Show "^\w$", "", "a%0A"
Show "^\w$", "m", "a%0D%0Ab%0Dc"
Show "^", "m", "a%0D%0Ab"

Show "[]a]+", "", "b]a"
Show "[\w-.]+", "", "a-b.c d"
Show "[+-\d]+", "", "+-1,"
Show "[\b\cI\x41\u0042\103\q]+", "", "%08%09ABCq"
Show "\0\8\x\u12", "", "%008xu12"

' Classes are ASCII, offsets count code units, and case is Unicode's.
Show "\w+|\s", "", "a%E9b%A0"
Show "\u00e9+", "i", "%E9%C9e"
Show "[^\u0430-\u044f]", "i", "%u0416%u0436z"
Show "k", "i", "%u212AK"
Show "[\ud800-\udbff]|x", "", "%uD83D%uDE00x"

' A repeated group keeps what it matched in an earlier round.
Show "(?:(a)|(b))+(c)?", "", "ab"
Show """(.*)"" (\d+)", "", """a"" 1 ""b"" 2"

' A round that is not needed may not match nothing.
Show "(a*)*", "", "aab"
Show "(a*)+", "", "b"
Show "(|a)?b?", "", "ab"

Show "(\w)\1", "", "abbcC"
Show "(\w)\1", "i", "abbcC"
Show "(x)?\1(?:(a)|(b))+(?=\ud83d.\b)", "", "%E9%uD83Dab%uD83D%uDE00c"
Show "(a)\2", "", "a%02"
Show "\d(?=(\d{3})+$)", "", "1234567"
Show "^(?!#)\w+$", "m", "#a%0D%0Ab%0D%0A"
