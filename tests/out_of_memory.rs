//! Under a cap on address space, running out of memory is an error that a script can trap, whatever it was doing.
#![cfg(target_os = "linux")]

mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

/// `Crowd` takes all memory but about so many megabytes, and `Relent` gives back that and what was kept.
const PRELUDE: &str = r#"
Class Node : Public link, a, b, c : End Class
Class Mortal : Public link : Sub Class_Terminate : ended = ended + 1 : End Sub : End Class
Sub Named : End Sub
Function NewDictionary : Set NewDictionary = CreateObject("Scripting.Dictionary") : End Function
Function NewList : Set NewList = CreateObject("System.Collections.ArrayList") : End Function
Function NewPattern(text) : Set NewPattern = New RegExp : NewPattern.Pattern = text : NewPattern.Global = True : End Function
Function NewStream(charset)
    Set NewStream = CreateObject("ADODB.Stream") : NewStream.Charset = charset : NewStream.Open
End Function
Sub Crowd(spare)
    On Error Resume Next
    For n = 0 To UBound(ballast)
        ballast(n) = Space(600000)
        If Err.Number <> 0 Then Exit For
    Next
    For n = 0 To spare - 1 : ballast(n) = Empty : Next
End Sub
Sub Relent : Erase ballast : Erase kept : x = Empty : End Sub
Dim ballast(1000), kept(400000), files, shell, ended, x
Set files = CreateObject("Scripting.FileSystemObject") : Set shell = CreateObject("WScript.Shell")
"#;

/// Each is repeated until it fails. `kept` has a place for every `i`.
const SMALL_STEPS: &str = r#"
kept(i) = "item " & i
kept(i) = Array(i, 1)
kept(i) = MonthName(1 + i Mod 12)
kept(i) = ScriptEngine
kept(i) = WScript.ScriptName
kept(i) = files.GetTempName
Set kept(i) = New Node
Set kept(i) = New RegExp
Set kept(i) = GetRef("Named")
Set kept(i) = NewDictionary() : kept(i).Add i, 1
Set kept(i) = NewList() : kept(i).Add i
Set kept(i) = NewStream("utf-8")
Set kept(i) = CreateObject("Scripting.FileSystemObject")
Set kept(i) = files.GetFolder(".")
Set kept(i) = WScript.Arguments.Named
Set kept(i) = word.Execute("one two")
Set kept(i) = found(0).SubMatches
For Each x In found : Set kept(i) = x : Next
x = Array(x, 1)
Execute "Dim v" & i & " : Sub P" & i & " : End Sub"
"#;

/// Each needs more than there is room for. `text` is 4,000,000 characters, and the collections have 400,000 elements.
const LARGE_STEPS: &str = r#"
x = text & "." & text
x = String(9000000, "a")
x = UCase(text)
x = StrReverse(text)
x = Replace(text, "b", "bb", 1, -1, vbTextCompare)
x = Escape(text)
x = Split(text, " ")
x = Join(items, "----------")
x = Filter(items, "")
x = items : x(0) = 1
ReDim x(0) : ReDim Preserve x(9000000)
x = table.Keys
x = table.Items
For n = 1 To 9000000 : table.Add -n, n : Next
Set x = NewDictionary() : x.CompareMode = vbTextCompare : x(text) = 1
x = list.ToArray
Set x = list.Clone
list.AddRange list
x = NewPattern("b").Replace(text, "$&$&")
Set x = NewPattern("(b)").Execute(text)
x = NewPattern(text).Test("a")
x = NewPattern("^(a|aa)+$").Test(String(99, "a") & "!")
x = files.OpenTextFile("long.txt").ReadAll
x = files.OpenTextFile("long.txt").ReadLine
x = files.BuildPath(text, text)
Set x = files.OpenTextFile(text)
files.CopyFile "long.txt", text
Set x = files.GetDrive(text)
files.GetFile("long.txt").Name = text
Set x = files.GetFolder(".").Files(text)
NewStream("utf-8").WriteText text
NewStream("utf-8").LoadFromFile "long.txt"
NewStream("utf-8").SaveToFile text
Set x = NewStream(text)
stream.Position = 0 : x = stream.ReadText
stream.Position = 0 : stream.CopyTo NewStream("unicode")
x = shell.ExpandEnvironmentStrings(text)
shell.Environment("Process")("LONG") = text
x = shell.Environment("Process")(text)
shell.CurrentDirectory = text
shell.Run text
Set x = CreateObject(text)
Set x = WScript.CreateObject(text)
Set x = GetObject(text)
Set x = GetRef(text)
SetLocale text
x = Eval(sum)
Execute statements
Execute text
"#;

/// Gives what `script` prints under a cap, which must be the same compiled and interpreted.
#[track_caller]
fn printed(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.vbs"), format!("{PRELUDE}{script}")).unwrap();
    fs::write(folder.path().join("long.txt"), "long ".repeat(2_000_000)).unwrap();
    assert!(support::finish(support::vbsc(folder.path()).args(["build", "a.vbs"]), b"").status.success());
    let [compiled, interpreted] = ["./a", "\"$0\" run --interpret a.vbs"].map(|program| {
        let finished = capped(folder.path(), ROOMY_CAP, program);
        let [stdout, stderr] = [finished.stdout, finished.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(finished.status.success() && stderr.is_empty(), "{program}: {}\n{stdout}{stderr}", finished.status);
        stdout
    });
    assert_same(&compiled, &interpreted);
    compiled
}

#[track_caller]
fn assert_same(expected: &str, actual: &str) {
    assert!(expected == actual, "{}", similar::TextDiff::from_lines(expected, actual).unified_diff());
}

/// Enough for any test's setting, beside a `vbsc` that carries three unoptimised images.
const ROOMY_CAP: usize = 320;

fn capped(folder: &Path, megabytes: usize, program: &str) -> support::Finished {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -v {} && exec {program}", megabytes << 10), env!("CARGO_BIN_EXE_vbsc")]);
    // With no room for a second arena, glibc would give each of a checking build's blocks a page of its own.
    support::finish(shell.current_dir(folder).env("MALLOC_ARENA_MAX", "1"), b"")
}

/// Runs each line of `steps` in turn, in the procedure that `body` makes of it. Each must fail with error 7 or 14.
#[track_caller]
fn assert_each_is_trapped(setting: &str, steps: &str, body: impl Fn(&str) -> String) {
    let (mut script, mut expected) = (format!("{setting}\nOn Error Resume Next\n"), String::new());
    for (index, step) in steps.trim().lines().enumerate() {
        script += &format!(
            "Sub Step{index}\n{}\nEnd Sub
            Crowd 2 : Err.Clear : Step{index} : number = Err.Number : Relent
            If number = 7 Or number = 14 Then number = \"trapped\"
            WScript.Echo \"{}:\", number\n",
            body(step),
            step.replace('"', "\"\"")
        );
        expected += &format!("{step}: trapped\n");
    }
    assert_same(&expected, &printed(&script));
}

#[test]
fn by_small_steps() {
    let setting = r#"Set word = NewPattern("(\w)\w*") : Set found = word.Execute("one two")"#;
    let body = |step: &str| format!("For i = 0 To UBound(kept) : {step} : Next");
    assert_each_is_trapped(setting, SMALL_STEPS, body);
}

#[test]
fn by_one_large_step() {
    let setting = r#"text = Replace(Space(400000), " ", "a b c d e ") : items = Split(Left(text, 800000))
        sum = Replace(Space(100000), " ", "x + ") & "1" : statements = Replace(Space(100000), " ", "x = 1 : ")
        Set table = NewDictionary() : Set list = NewList() : For n = 1 To 400000 : table.Add n, n : list.Add n : Next
        Set stream = NewStream("utf-8") : stream.LoadFromFile "long.txt""#;
    assert_each_is_trapped(setting, LARGE_STEPS, str::to_owned);
}

#[test]
fn by_listing_a_folder() {
    let setting = r#"If Not files.FolderExists("many") Then files.CreateFolder "many"
        name = "many/" & String(200, "n")
        For n = 1 To 20000 : files.CreateTextFile name & n : Next"#;
    // Finding a file in another case needs no room for the listing, so it is the string that fails.
    let steps = r#"x = files.GetFolder("many").Files.Count
If files.FileExists(UCase(name) & 7) Then x = Space(9000000)"#;
    assert_each_is_trapped(setting, steps, str::to_owned);
}

#[test]
fn a_handler_has_room_to_report_its_error() {
    let script = r#"Sub Fill : Do : x = Array(x) : Loop : End Sub
        Crowd 2 : On Error Resume Next : Fill
        Set journal = files.CreateTextFile("log") : journal.Write Err.Number & ": " & Err.Description : journal.Close
        WScript.Echo files.OpenTextFile("log").ReadAll"#;
    assert_eq!(printed(script), "7: Out of memory\n");
}

#[test]
fn a_dictionary_can_be_emptied_with_no_memory_left() {
    let script = "Set table = NewDictionary() : For n = 1 To 200000 : table.Add n, n : Next
        Crowd 0 : For n = 2 To 200000 : table.Remove n : Next : WScript.Echo table.Count, table(1)";
    assert_eq!(printed(script), "1 1\n");
}

#[test]
fn errors_can_be_ignored_any_number_of_times() {
    let script = r#"Crowd 2 : On Error Resume Next
        For i = 0 To UBound(kept)
            Err.Clear : Set kept(i) = New RegExp
            If Err.Number = 7 Then failures = failures + 1 : If failures = 500 Then Exit For
        Next
        Relent : WScript.Echo "failed " & failures"#;
    assert_eq!(printed(script), "failed 500\n");
}

#[test]
fn terminators_run_when_a_script_ends_with_no_memory_left() {
    let script = r#"Class Last : Sub Class_Terminate : WScript.Echo ended = made : End Sub : End Class
        Sub Fill : Do : Set n = New Mortal : made = made + 1 : Set n.link = x : Set x = n : Loop : End Sub
        Dim made : Set x = Nothing : Crowd 12 : On Error Resume Next : Fill : Set final = New Last : Crowd 0"#;
    assert_eq!(printed(script), "-1\n");
}

/// Only `cargo test --release` has the allocator that takes address space ahead of need.
#[test]
fn a_program_starts_under_any_cap() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.vbs"), "WScript.Echo 1").unwrap();
    assert!(support::finish(support::vbsc(folder.path()).args(["build", "a.vbs"]), b"").status.success());
    for megabytes in (80..1600).step_by(40) {
        assert_eq!(capped(folder.path(), megabytes, "./a").stdout, b"1\n", "under {megabytes} MB");
    }
}

#[test]
fn a_build_that_runs_out_says_so_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.vbs"), "x = x + 1 & y\n".repeat(400_000)).unwrap();
    let finished = capped(folder.path(), 192, "\"$0\" build a.vbs");
    let stderr = String::from_utf8_lossy(&finished.stderr);
    assert!(
        finished.status.code() == Some(1) && stderr.contains("allows this process 192 MB"),
        "{}: {stderr}",
        finished.status
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
