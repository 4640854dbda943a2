Class Account
    Public Balance, History
End Class

Sub Deposit(target, amount)
    target.Balance = target.Balance + amount
End Sub

Sub Fill(list)
    ReDim list(3)
    list(0) = "first"
End Sub

Set accounts = CreateObject("Scripting.Dictionary")
Set accounts("a") = New Account
Deposit accounts("a"), 2.5
balance = accounts("a").Balance
Fill names
name = names(0)
count = count + 1
total = total + Len(name) * 100000
digit = total Mod 10
answer = WScript.Arguments(0)
record = Array("first", 2.5)
label = record(0)
either = record(count)
chosen = Choose(count, "a", "b")
For turn = 1 To 2
    unstarted = unstarted + Choose(turn, 1, 0.5)
Next

Function Choose(position, first, second)
    If position = 1 Then Choose = first Else Choose = second
End Function

Function Rate(amount)
    If amount > 100 Then Rate = 0.5
End Function
given = Rate(count)
