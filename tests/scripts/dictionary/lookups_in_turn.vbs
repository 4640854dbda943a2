' A search first tries the entry after the last one found, whatever has happened to that.
Set d = CreateObject("Scripting.Dictionary")
For i = 0 To 19 : d(i) = "n" & i : d("k" & i) = i : Next
d.Remove 3 : d.Remove "k0" : d.Key(5) = "five"
For Each k In d.Keys : line = line & d(k) & " " : Next
WScript.Echo line
For i = 0 To 6 : found = found & CInt(d.Exists(i)) & CInt(d.Exists(CDbl(i))) & CInt(d.Exists(CStr(i))) & " " : Next
WScript.Echo found
d.Remove 0
WScript.Echo CInt(d.Exists(0)), CInt(d.Exists(Empty)), d.Count
d(Empty) = "blank"
WScript.Echo d(0), d.Count

' A Dictionary that only a temporary holds lasts until its item has been copied.
Function Record(n)
    Set Record = CreateObject("Scripting.Dictionary")
    Record("name") = "record " & n
End Function
For i = 1 To 3 : WScript.Echo Record(i)("name"), Record(i).Count : Next
