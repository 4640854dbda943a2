' Transcendental functions give Doubles and check their domains. Hex and Oct show a negative number's bits.
On Error Resume Next

Show Sqr(2)
x = Sqr(-1) : ShowError
x = Sqr(Null) : ShowError
Show Exp(1)
Show Exp(1) = 2.718281828459045
x = Exp(710) : ShowError
Show Exp(-1000)
Show Log(10)
x = Log(0) : ShowError
Show 4 * Atn(1)
Show Sin(1)
Show Cos(1)
Show Tan(1)
Show Hex(48879)
Show Hex(-2)
Show Hex(CLng(-2))
Show Hex(True)
Show Hex(Empty)
Show Hex(Null)
x = Hex(4294967295) : ShowError
Show Oct(64)
Show Oct(-2)
Show Oct(CLng(-2))
Show RGB(1, 2, 3)
Show RGB(999, 0, 0) = vbRed
x = RGB(0, 0, -1) : ShowError

Sub Show(value)
    WScript.Echo TypeName(value) & " [" & value & "]"
End Sub

Sub ShowError
    WScript.Echo "error " & Err.Number
    Err.Clear
End Sub
