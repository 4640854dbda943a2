//! What each pass makes of small scripts. `UPDATE_EXPECT=1` rewrites the expectations.
//!
//! That the code gives the right answers is for the script tests. These notice when an optimisation is lost.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use expect_test::expect_file;
use vbsc_backend::{Options, Stage};
use vbsc_frontend::lower::{self, File, HostObjects};
use vbsc_frontend::source::Source;

fn dump(stage: Stage, text: &str) -> String {
    let file = File { name: "test.vbs", source: &Source::new(text) };
    let module = lower::program(file, &[], &HostObjects(&["WScript"])).unwrap();
    let options = Options { triple: "x86_64-unknown-linux-gnu", optimise: true, progress: &|_, _| {} };
    vbsc_backend::dump(&module, options, stage, &[text]).unwrap()
}

/// Compares a script in `passes/` with the file beside it.
fn check(name: &str, stage: Stage, extension: &str) {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes").join(name).with_extension("vbs");
    expect_file![script.with_extension(extension)].assert_eq(&dump(stage, &fs::read_to_string(&script).unwrap()));
}

#[test]
fn predictions_follow_calls_fields_and_containers() {
    check("predictions", Stage::Types, "types");
}

#[test]
fn only_code_that_repeats_is_optimised() {
    check("effort", Stage::Types, "types");
}

#[test]
fn an_inlined_parameter_is_the_callers_place() {
    check("inlining", Stage::Optimised, "ir");
}

#[test]
fn a_member_is_tested_for_each_class_that_is_predicted() {
    check("members", Stage::Optimised, "ir");
}

/// What the procedure `Hot` calls outside its cold blocks.
fn hot_calls(text: &str) -> Vec<String> {
    let clif = dump(Stage::Clif, text);
    let lines = clif.lines().skip_while(|line| !line.starts_with("; Hot: optimised"));
    let (mut names, mut calls, mut is_cold) = (HashMap::new(), BTreeSet::new(), false);
    let mut blocks = 0;
    for line in lines.take_while(|&line| line != "}") {
        let words: Vec<_> = line.split([' ', '(']).filter(|word| !word.is_empty()).collect();
        if line.starts_with("block") {
            (is_cold, blocks) = (line.ends_with("cold:"), blocks + 1);
        } else if let [reference, "=", "colocated", name, ..] = words[..] {
            names.insert(reference, name);
        } else if let (Some(position), false) = (words.iter().position(|&word| word == "call"), is_cold) {
            calls.insert(names[words[position + 1]].to_owned());
        }
    }
    assert!(blocks > 0, "Hot is not optimised");
    calls.into_iter().collect()
}

#[test]
fn these_loops_never_call_the_runtime() {
    let bodies = [
        "total = total + i * i",
        "total = (total * 31 + i) Mod 1000003",
        "x = x * 0.5 + Sqr(Abs(i)) / 3",
        "bits = (bits Xor i) And &HFFFF",
        "x = CByte(i) Xor CByte(i \\ 2) : numbers(x) = x",
        "x = Int(Rnd * 6) + 1",
        "numbers(i) = numbers(i - 1) + UBound(numbers)",
        "grid(i, 1, 2) = grid(i, 2, 1) + 1.5",
        "Swap numbers(i), numbers(i + 1)",
        "If Mid(text, i, 1) = \"a\" Then total = total + Asc(Mid(text, i + 1, 1))",
        "Select Case UCase(Mid(text, i, 1)) : Case \"A\", \"E\", \"I\" : total = total + 1 : End Select",
        "If text = \"banana\" And TypeName(point) = \"Vector\" Then total = total + CInt(Mid(text, i, 1))",
        "If Left(text, 2) = \"ba\" Or Mid(text, i, 3) <> \"ana\" Then total = LBound(numbers) + Round(i / 3)",
        "joined = joined & Mid(text, i, 1) & \", \"",
        "With point : .X = .X + .Twice : End With",
        "total = total + point",
        "money = money + price * i",
        "For Each x In numbers : total = total + x : Next",
        "copy = numbers : copy(i) = i : total = total + copy(0)",
        "slots(i) = i",
        "total = RGB(i, i \\ 2, 300)",
        "If IsEmpty(point.Link) Or IsNull(point.Link) Then total = total + 1",
        "total = total + halve(i)",
        "total = total + IIf(i > 2, i, 3) : x = IIf(i > 3, \"a\", \"b\")",
    ];
    for prologue in ["", "ExecuteGlobal WScript.StdIn.ReadAll"] {
        for body in bodies {
            let script = format!(
                "{prologue}
                Class Vector
                    Public X, Link
                    Public Default Property Get Twice : Twice = X * 2 : End Property
                End Class
                Class Plain : End Class
                Class Row
                    Private cells(100)
                    Public Default Property Get Cell(n) : Cell = cells(n) : End Property
                    Public Property Let Cell(n, value) : cells(n) = value : End Property
                End Class
                Function Half(n) : Half = n \\ 2 : End Function
                Function IIf(test, a, b)
                    If test Then IIf = a Else IIf = b
                End Function
                Sub Swap(a, b) : Dim t : t = a : a = b : b = t : End Sub
                Sub Hot(text)
                    Dim i, x
                    For i = 1 To 100
                        {body}
                    Next
                End Sub
                Dim total, bits, money, joined, numbers(200), grid(200, 2, 2), point, price, halve, copy, slots
                Set point = New Vector : point.X = 1 : numbers(0) = 1 : grid(0, 0, 0) = 0.5 : price = CCur(1)
                Set point.Link = New Plain : Set slots = New Row : Set halve = GetRef(\"Half\")
                Hot \"banana\""
            );
            assert_eq!(hot_calls(&script), [""; 0], "{body} after `{prologue}`");
        }
    }
}

#[test]
fn a_branch_on_a_bit_becomes_a_choice_and_many_cases_a_table() {
    let hot = |body: &str| {
        let script =
            format!("Sub Hot(masks) : For i = 1 To 100 : {body} : Next : WScript.Echo x : End Sub : Hot Array(1, 2)");
        dump(Stage::Clif, &script.replace(" : ", "\n"))
    };
    let selects = |test: &str| {
        hot(&format!("If {test} Then : x = masks(0) : Else : x = masks(1) : End If")).matches("select").count()
    };
    assert!(selects("i And 4") > selects("i > 4"));

    let cases =
        |count: usize| (0..count).map(|key| format!("Case {key} : x = {}", key * key)).collect::<Vec<_>>().join(" : ");
    let has_table = |count| hot(&format!("Select Case i : {} : End Select", cases(count))).contains("br_table");
    assert_eq!([3, 8].map(has_table), [false, true]);
}

#[test]
fn a_queue_of_small_arrays_is_made_and_used_directly() {
    let script = "
        Sub Hot(waiting)
            Do While waiting.Count > 0
                cell = waiting.Dequeue
                If cell(0) > 0 Then waiting.Enqueue Array(cell(0) - 1, 2)
            Loop
        End Sub
        Set waiting = CreateObject(\"System.Collections.Queue\")
        waiting.Enqueue Array(9, 2)
        Hot waiting";
    assert_eq!(hot_calls(script), ["vbsc_list_count", "vbsc_new_vector", "vbsc_queue_put", "vbsc_queue_take"]);
}

#[test]
fn a_dictionary_is_called_directly() {
    let script = "
        Sub Hot(counts)
            For i = 1 To 100
                If counts.Exists(i) Then counts(i) = counts(i) + 1
            Next
        End Sub
        Hot CreateObject(\"Scripting.Dictionary\")";
    assert_eq!(hot_calls(script), ["vbsc_dictionary_exists", "vbsc_dictionary_item", "vbsc_dictionary_set_item"]);
}
