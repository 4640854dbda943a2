' Measures short arrays used as records, a Queue, IIf, and callbacks from GetRef: distances across a map, then sorted.
Const SCALE = 50
Const SIZE = 60
Const X = 0, Y = 1, STEPS = 2

Function IIf(condition, first, second)
    If condition Then IIf = first Else IIf = second
End Function

Function IsFar(place)
    IsFar = place(STEPS) > SIZE And place(STEPS) Mod 4 = 0
End Function

Function ByColumn(first, second)
    ByColumn = IIf(first(X) = second(X), first(Y) - second(Y), first(X) - second(X))
End Function

Function Explore(walls, isWanted)
    Dim found(), seen(), waiting, place, move, column, row, count
    ReDim seen(SIZE - 1, SIZE - 1)
    Set waiting = CreateObject("System.Collections.Queue")
    waiting.Enqueue Array(0, 0, 0)
    seen(0, 0) = True
    count = 0
    Do While waiting.Count > 0
        place = waiting.Dequeue
        If isWanted(place) Then
            ReDim Preserve found(count)
            found(count) = place
            count = count + 1
        End If
        For Each move In moves
            column = place(X) + move(X)
            row = place(Y) + move(Y)
            If column >= 0 And row >= 0 And column < SIZE And row < SIZE Then
                If Not seen(column, row) And Not walls(column, row) Then
                    seen(column, row) = True
                    waiting.Enqueue Array(column, row, place(STEPS) + 1)
                End If
            End If
        Next
    Loop
    Explore = found
End Function

Sub Sort(list, compare)
    Dim gap, i, j, held
    For Each gap In Array(57, 23, 10, 4, 1)
        For i = gap To UBound(list)
            held = list(i)
            j = i
            Do While j >= gap
                If compare(list(j - gap), held) <= 0 Then Exit Do
                list(j) = list(j - gap)
                j = j - gap
            Loop
            list(j) = held
        Next
    Next
End Sub

moves = Array(Array(1, 0), Array(0, 1), Array(-1, 0), Array(0, -1))
seed = 1
For pass = 1 To SCALE
    ReDim map(SIZE - 1, SIZE - 1)
    For i = 1 To 600
        seed = (seed * 75 + 74) Mod 65537
        If seed Mod SIZE > 0 Then map(seed Mod SIZE, (seed \ SIZE) Mod (SIZE - 1)) = True
    Next
    far = Explore(map, GetRef("IsFar"))
    Sort far, GetRef("ByColumn")
    middle = far(UBound(far) \ 2)
    total = (total * 3 + middle(X) + middle(Y) + middle(STEPS)) Mod 1000003
Next
WScript.Echo total & " " & IIf(middle(X) > middle(Y), "east", "south")
