' Runs of Cases on characters and whole numbers: the first match wins, and any other selector means what it always did.
Function Sort(c)
    Select Case c
        Case "0", "1", "2", "3" : Sort = "digit"
        Case "a", "e", "i", "o", "u", "1" : Sort = "vowel"
        Case "" : Sort = "none"
        Case "ab" : Sort = "pair"
        Case Else : Sort = "other"
    End Select
End Function

Function Named(n)
    Select Case n
        Case 0 : Named = "zero"
        Case 1, 9 : Named = "one"
        Case 2 : Named = "two"
        Case 3 : Named = "three"
        Case 5 : Named = "five"
        Case 6, 2 : Named = "six"
        Case Else : Named = "other"
    End Select
End Function

Dim value, line
For Each value In Array("1", "4", "u", "b", "", Empty, "ab", "ae", ChrW(&H161), ChrB(97))
    line = line & " " & Sort(value)
Next
WScript.Echo line

line = ""
For value = -1 To 10
    line = line & " " & Named(value)
Next
WScript.Echo line

line = ""
For value = 0 To 2
    line = line & " " & Named(value * 65536 * 65536 + 2) & " " & Named(Eval(Array("2.5", "3.0", "Null")(value)))
Next
WScript.Echo line

line = ""
For Each value In Array("Long", "Lone", "long", "Longs", "Lon", Empty)
    line = line & " " & CInt(value = "Long") & CInt(value <> "Longs") & CInt(TypeName(value) = "String")
Next
WScript.Echo line
