' A stream can be the target of its own CopyTo.
' test: only linux
Set text = CreateObject("ADODB.Stream")
text.Open
text.WriteText "ab"
text.Position = 0
text.CopyTo text
text.Position = 0
WScript.Echo text.ReadText, TypeName(text.Size), text.Size
