' A function of a character in a register gives what it gives for the same string in a variable, in each locale.
Function Describe(text, position)
    Dim c
    On Error Resume Next
    c = Mid(text, position, 1)
    Describe = UCase(c) & LCase(c) & IsNumeric(c) & InStr("a7" & ChrW(8364), c) & InStr("", c) & InStr(Empty, c)
    Describe = Describe & CInt(Mid(text, position, 1)) & TypeName(CDbl(Mid(text, position, 1)))
    Describe = Describe & Asc(Mid(text, position, 1)) & Err.Number
End Function

Function Expected(c)
    On Error Resume Next
    Expected = Eval("UCase(c) & LCase(c) & IsNumeric(c) & InStr(""a7"" & ChrW(8364), c) & ""00""")
    Expected = Expected & Eval("CInt(c) & TypeName(CDbl(c))")
    Expected = Expected & Eval("Asc(c)") & Err.Number
End Function

Dim text, code, locale, differences
For code = 0 To 400
    text = text & ChrW(code)
Next
text = text & ChrW(8364) & ChrW(&HFF11) & ChrW(&HD800)
For Each locale In Array("en-us", "de-de")
    SetLocale locale
    differences = 0
    For code = 1 To Len(text) + 1
        If Describe(text, code) <> Expected(Mid(text, code, 1)) Then differences = differences + 1
    Next
    WScript.Echo differences, Describe("7", 1), Describe("q", 1), Describe("", 1)
Next
