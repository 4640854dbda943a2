//! Long programs and deep ones build and run. `docs/limits.md` has the sizes that were measured; these are smaller.

mod support;

use std::fs;

/// Gives what the script prints, which must be the same compiled and interpreted.
#[track_caller]
fn printed(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.vbs"), script).unwrap();
    let [compiled, interpreted] = [&["run"][..], &["run", "--interpret"]].map(|command| {
        let finished = support::finish(support::vbsc(folder.path()).args(command).arg("a.vbs"), b"");
        assert!(finished.status.success(), "{command:?}: {}", String::from_utf8_lossy(&finished.stderr));
        String::from_utf8(finished.stdout).unwrap().trim_end().to_owned()
    });
    assert_eq!(compiled, interpreted);
    compiled
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (1..=count).map(text).collect()
}

#[test]
fn chains_of_operators_are_flat() {
    let (joined, summed) = (" & a".repeat(20_000), " + a".repeat(20_000));
    assert_eq!(printed(&format!("a = 12 : WScript.Echo Len(\"\"{joined}), 0{summed}")), "40000 240000");
}

#[test]
fn chains_of_branches_are_flat() {
    let else_ifs = each(5000, |n| format!("ElseIf a = {n} Then\nr = r + {n}\n"));
    let cases = each(5000, |n| format!("Case {n} : r = r + {n}\n"));
    let body = format!("If a = 0 Then\n{else_ifs}End If\nSelect Case a\n{cases}End Select");
    assert_eq!(printed(&format!("For Each a In Array(1, 2500, 5000, 5001)\n{body}\nNext\nWScript.Echo r")), "15002");
}

/// Its code is in several functions, which share its parameters, receiver, loans, errors and hot loop.
#[test]
fn a_long_method_is_one_procedure() {
    let half = "Bump items(0) : steps = steps + by : kept = \"k\" & 1 / 0\n".repeat(400);
    let script = format!(
        r#"Sub Bump(n) : n = n + 1 : End Sub
        Class Long1
            Public steps
            Function Run(items, ByVal by, leaves)
                On Error Resume Next
                {half}
                For i = 1 To 1000 : sum = sum + i + 1 / (i Mod 2) : Next
                Run = Eval("sum") & " " & Err.Number
                If leaves Then Exit Function
                {half}
                On Error GoTo 0
                Err.Raise 77
            End Function
        End Class
        Set o = New Long1 : a = Array(0)
        WScript.Echo o.Run(a, 2, True), a(0), o.steps
        On Error Resume Next
        o.Run a, 1, False
        WScript.Echo Err.Number, a(0), o.steps"#
    );
    assert_eq!(printed(&script).replace('\r', ""), "250500 11 400 800\n77 1200 1600");
}

#[test]
fn the_deepest_nesting_is_optimised_and_run() {
    const DEPTH: usize = 990;
    let calls = format!("{}i{}", "Same(".repeat(DEPTH), ")".repeat(DEPTH));
    let ifs = format!("{}r = r + 1\n{}", "If i Then\n".repeat(DEPTH), "End If\n".repeat(DEPTH));
    let loops = format!("{}r = r + 1\n{}", "Do\n".repeat(DEPTH), "Loop While r < 0\n".repeat(DEPTH));
    let script = format!(
        "Function Same(v) : Same = v : End Function
        Sub Calls() : For i = 1 To 3 : r = r + {calls} : Next : End Sub
        Sub Ifs() : For i = 1 To 3\n{ifs}Next : End Sub
        Sub Loops()\n{loops}End Sub
        Dim r : Calls : Ifs : Loops : WScript.Echo r"
    );
    assert_eq!(printed(&script), "10");
}

#[test]
fn a_frame_too_large_to_compile_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("Sub Large : Dim v{} : End Sub : Large", each(530_000, |n| format!(",v{n}")));
    fs::write(folder.path().join("a.vbs"), script).unwrap();
    let finished = support::finish(support::vbsc(folder.path()).args(["build", "a.vbs"]), b"");
    let refusal = "error: cannot compile Large: its variables and operands need more than 8 MB of stack";
    assert_eq!((finished.status.code(), String::from_utf8_lossy(&finished.stderr).trim_end()), (Some(1), refusal));
}
