' An error in a candidate is reported at the Select, not at its Case.
' test: exit 1
  Select Case 3
    Case 2
        WScript.Echo "two"
    Case 1 / 0
        WScript.Echo "never"
  End Select
