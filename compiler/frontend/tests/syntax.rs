//! The parser, from text to a printed tree or to errors. In a case, `|` is a line break and `¦` marks an error's place.

use vbsc_frontend::error_code::ErrorCode;
use vbsc_frontend::source::Source;
use vbsc_frontend::syntax::ast::{ExprKind, Literal};
use vbsc_frontend::syntax::{MAX_NESTING, parse_expression, parse_expression_within, parse_program, print, tokenize};

#[track_caller]
fn expression(text: &str, expected: &str) {
    assert_eq!(parse_expression(&Source::new(text)).into_result().expect(text).to_string(), expected);
}

#[track_caller]
fn program(text: &str, expected: &str) {
    let tree = parse_program(&Source::new(text.replace('|', "\n"))).into_result().expect(text);
    assert_eq!(tree.to_string().trim_end().replace('\n', "|"), expected);
}

/// Checks every error of `marked`, and returns the tree that is left.
#[track_caller]
fn errors(marked: &str, numbers: &[i32]) -> String {
    let mut text = marked.replace('¦', "");
    let parsed = parse_program(&Source::new(text.replace('|', "\n")));
    parsed.diagnostics.iter().rev().for_each(|error| text.insert(error.span.start as usize, '¦'));
    let found: Vec<_> = parsed.diagnostics.iter().map(|error| error.error_code().0).collect();
    assert_eq!((text.as_str(), found.as_slice()), (marked, numbers));
    parsed.tree.to_string().trim_end().replace('\n', "|")
}

#[test]
fn numbers_take_the_narrowest_type() {
    for (text, expected) in [
        ("32767", "32767"),
        ("32768", "32768&"),
        ("2147483648", "2147483648.0"),
        ("7e0", "7.0"),
        ("3.", "3.0"),
        (".25", "0.25"),
        ("1E-999", "0.0"),
        ("&HFFF0", "-16"),
        ("&hFFF0&", "65520&"),
        ("&H2A&", "42"),
        ("&H8000", "-32768&"),
        ("&HFFFFFFFE", "-2"),
        ("&H00000000010", "16"),
        ("&O21", "17"),
        ("&21", "17"),
        ("#1/2/1900 6:00#", "#3.25#"),
    ] {
        expression(text, expected);
    }
}

#[test]
fn operators_group_by_precedence_and_then_leftwards() {
    expression("-2 ^ 2 ^ -x", "{{- 2} ^ 2 ^ {- x}}");
    expression("a & b + c Mod d \\ e * f ^ g", "{a & {b + {c Mod {d \\ {e * {f ^ g}}}}}}");
    expression("a * b / c - d + e", "{{a * b / c} - d + e}");
    expression("a Imp b Eqv c Xor d Or e And Not f Is g", "{a Imp {b Eqv {c Xor {d Or {e And {Not {f Is g}}}}}}}");
    expression("a <> Not b = c And d", "{{a <> {Not {b = c}}} And d}");
    expression("a => b =< c >< d < > e", "{a >= b <= c <> d <> e}");
    expression("a &hz &or1", "{a & hz & or1}");
}

#[test]
fn references_chain() {
    expression("a.End.rem(1, , 2)().[b c]", "a.End.rem(1, <omitted>, 2)().[b c]");
    expression("New C.Init(1)", "New C.Init(1)");
    expression("a _\n  .b", "a.b");
    expression("1+.x", "{1 + .x}");
    expression("\n[]\r\n\n", "[]");
    expression(" ' nothing", "Empty");
    for text in ["1\n2", "a :", "Dim a", "1 +"] {
        assert!(parse_expression(&Source::new(text)).into_result().is_err(), "{text}");
    }
}

#[test]
fn strings_keep_every_unit() {
    let quote = u16::from(b'"');
    let parsed =
        parse_expression(&Source::from_utf16(&[quote, 0xD800, quote, quote, quote, quote, 0, 0xDC00, quote, 0]));
    let expected = Literal::String(vec![0xD800, quote, quote, 0, 0xDC00]);
    assert_eq!(parsed.into_result().unwrap().kind, ExprKind::Literal(expected));
}

#[test]
fn a_shebang_and_a_final_control_z_are_not_code() {
    program("#!/usr/bin/env -S vbsc run|Stop\r|\x1A\r|", "Stop");
    errors("Stop|¦\x1A|Stop", &[1032]);
}

#[test]
fn parentheses_in_a_bare_call_belong_to_the_argument() {
    program(
        "Bump n|Bump(n)|Call Bump(n)|Bump()|Call Bump",
        "Call Bump(n)|Call Bump((n))|Call Bump(n)|Call Bump()|Call Bump()",
    );
    program("Show (1) + 2, 3", "Call Show({(1) + 2}, 3)");
    program("o.Show(1), , -3", "Call o.Show((1), <omitted>, {- 3})");
    program("Show -1|Show .x|Show.5|Show , 1", "Call Show({- 1})|Call Show(.x)|Call Show(0.5)|Call Show(<omitted>, 1)");
    program("a (1).b = 2|a(1)(2)|a(1, 2) 3", "Let a(1).b = 2|Call a(1)((2))|Call a(1, 2)(3)");
}

#[test]
fn a_single_line_if_takes_its_whole_line() {
    program("If a Then b : c Else d : e|f", "If a|  Call b()|  Call c()|Else|  Call d()|  Call e()|Call f()");
    program("If a Then If b Then c Else d", "If a|  If b|    Call c()|  Else|    Call d()");
    program("If a Then : b End If : c", "If a|  Call b()|Call c()");
    program(
        "If a Then Rem note|b|ElseIf c Then d|Else e End If",
        "If a|  Call b()|ElseIf c|  Call d()|Else|  Call e()",
    );
}

#[test]
fn blocks_and_declarations() {
    program("Select Case a|Case 1, 2 b|Case Else c|End Select", "Select a|Case 1, 2|  Call b()|Case Else|  Call c()");
    program("For step = 1 To 2 Step step : Exit For : Next", "For step = 1 To 2 Step step|  Exit For");
    program("Do : While a : Exit Do : Wend : Loop Until b", "Do ... Loop Until b|  While a|    Exit Do");
    program("Option Explicit : Private a(), b(1, &H10)", "Option Explicit|Private Dim a(), b(1, 16)");
    program("Const a = -32768, b = (+1.5)|ReDim Preserve c(a)", "Const a = -32768&|Const b = 1.5|ReDim Preserve c(a)");
    program(
        "Sub s(ByVal a, b()) a = 1 End Sub|Function s : End Function",
        "Sub s(ByVal a, b())|  Let a = 1|Function s()",
    );
    program(
        "Class C|Public Default, Property|Public Default Property Get p(i) : End Property : End Class",
        "Class C|  Public Default|  Public Property|  Default Property Get p(i)",
    );
}

#[test]
fn each_mistake_gets_microsofts_number_and_place_and_no_other_error() {
    let long_name = format!("{}¦ = 1", "n".repeat(256));
    for (number, marked) in [
        (1002, "total = ¦"),
        (1002, "due = ¦#2/30/2001#"),
        (1002, "mask = ¦&H1FFFFFFFF"),
        (1002, "On Error GoTo ¦handler"),
        (1002, "Do|¦Sub s|End Sub|Loop"),
        (1002, "Sub s|¦Private n|End Sub"),
        (1002, "With o|¦Class C|End Class|End With"),
        (1002, "Class C|¦Const k = 1|End Class"),
        (1005, "Sub s ¦n|End Sub"),
        (1006, "n = f(1¦"),
        (1007, "n = [open¦"),
        (1010, "Dim ¦next"),
        (1010, "Dim debug, ¦type"),
        (1010, "n = o.¦"),
        (1011, "Set o ¦p"),
        (1012, "Sub s|If a Then|End ¦Sub"),
        (1012, "Sub s : If a Then b : End ¦Sub"),
        (1013, "For i = 0¦|Next"),
        (1014, "Sub s|n = 1|¦"),
        (1015, "Function f|End ¦Sub"),
        (1016, "Sub s|End ¦Function"),
        (1017, "If a¦|End If"),
        (1018, "While a¦"),
        (1019, "Do¦"),
        (1020, "For Each a In b¦"),
        (1021, "Select Case a|¦b|Case 1|End Select"),
        (1022, "Sub s|Select Case a|End ¦Sub"),
        (1024, "n = 1|¦Option Explicit"),
        (1024, "Sub s|Do|¦End Sub"),
        (1024, "If a Then|Else ¦End If"),
        (1025, "Dim n ¦As Long"),
        (1025, "For i = 1 To 2|Next ¦i"),
        (1025, "Do|n = 1 ¦Loop"),
        (1025, "Set o = New C¦(1)"),
        (1025, "s = s ¦&1"),
        (1026, "Dim a(¦size)"),
        (1028, "Do ¦n|Loop"),
        (1029, "Sub s|With o|End ¦Sub"),
        (1030, &long_name),
        (1031, "n = 2e400¦"),
        (1032, "n = 1 + _¦ ' why|2"),
        (1032, "gr¦öße = 1"),
        (1033, "s = \"open¦|n = 1"),
        (1037, "Set Me ¦= o"),
        (1038, "¦Loop"),
        (1039, "Sub s|Exit ¦Function|End Sub"),
        (1039, "While a|Exit ¦Do|Wend"),
        (1040, "For a(0) ¦= 1 To 2|Next"),
        (1040, "For i = 1 To 2|For Each I ¦In a|Next|Next"),
        (1041, "Dim n|If a Then Const ¦N = 1"),
        (1041, "Sub s(n)|Dim ¦n|End Sub"),
        (1041, "Function f(¦f)|End Function"),
        (1041, "Sub s|End Sub|Class ¦s|End Class"),
        (1041, "Class C|Sub m|End Sub|Sub ¦m|End Sub|End Class"),
        (1041, "Class C|Property Get p|End Property|Property Get ¦p|End Property|End Class"),
        (1042, "If a Then|b ¦End If"),
        (1044, "Show(1, 2)¦"),
        (1045, "Const k = 4 * 8¦"),
        (1046, "For Each a ¦b|Next"),
        (1048, "Property ¦Get p|End Property"),
        (1049, "Class C|Property ¦p|End Property|End Class"),
        (1050, "Class C|Property Get p|End ¦Function|End Class"),
        (1051, "Class C|Property Get p(i)|End Property|Property Set p(v)¦|End Property|End Class"),
        (1052, "Class C|Public Default Sub a|End Sub|Public Default ¦Sub b|End Sub|End Class"),
        (1053, "Class C|Sub class_terminate(n)¦|End Sub|End Class"),
        (1054, "Class C|Property Set p()¦|End Property|End Class"),
        (1055, "For i = 1 To 2|If a Then|¦Next"),
        (1056, "Class C|Public Default ¦n|End Class"),
        (1057, "Class C|Private ¦Default Sub s|End Sub|End Class"),
        (1058, "Class C|Public Default Property ¦Set p(v)|End Property|End Class"),
    ] {
        errors(marked, &[number]);
    }
}

#[test]
fn half_written_code_keeps_its_shape() {
    let tree = errors("Sub a(n)|If n = ¦Then|n.¦|End If|¦Function b|b = (1¦|End Function", &[1002, 1010, 1002, 1006]);
    assert_eq!(tree, "Sub a(n)|  If {n = <invalid>}|    Call n.[]()|Function b()|  Let b = (1)");
    assert_eq!(errors("Sub a|End ¦If|b|End Sub|¦)|c", &[1016, 1024]), "Sub a()|  Call b()|Call c()");
}

#[test]
fn long_flat_code_does_not_recurse() {
    let text = format!("s = 0{}\nIf a Then\n{}End If", " & 1 + 2".repeat(20_000), "ElseIf b Then\n".repeat(5_000));
    let tree = parse_program(&Source::new(text)).into_result().unwrap();
    assert_eq!(tree.to_string().lines().count(), 5_002);
}

#[test]
fn nesting_is_bounded() {
    let check = || {
        for (head, open, middle, close) in [
            ("n = ", "(", "1", ")"),
            ("n = ", "Not ", "1", ""),
            ("n = a", "", "", ".b"),
            ("", "If a Then ", "b", ""),
            ("", "Do\n", "", "Loop\n"),
        ] {
            let codes = |depth: usize| {
                let parsed =
                    parse_program(&Source::new([head, &open.repeat(depth), middle, &close.repeat(depth)].concat()));
                parsed.diagnostics.iter().map(|error| error.error_code()).collect::<Vec<_>>()
            };
            assert_eq!(codes(MAX_NESTING - 1), [], "{open}{close}");
            assert_eq!(codes(100 * MAX_NESTING), [ErrorCode::COMPILER_OUT_OF_MEMORY], "{open}{close}");
        }
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_caller_may_lower_the_nesting_limit() {
    let errors = |limit| parse_expression_within(&Source::new("((1))"), &tokenize("((1))"), limit).diagnostics.len();
    assert_eq!([errors(2), errors(3)], [1, 0]);
}

#[test]
fn tokens_print_with_their_places() {
    let expected =
        "1:1\tKeyword(Set)\tSet\n1:5\tName\ta\n2:1\tOperator(Eq)\t=\n2:3\tLong(65535)\t&HFFFF&\n2:13\tEndOfText\n";
    assert_eq!(print::tokens(&Source::new("Set a _\n= &HFFFF& 'c")), expected);
}
