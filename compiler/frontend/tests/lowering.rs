//! Lowering, from text to printed IR. `UPDATE_EXPECT=1` rewrites the expectations.

use std::fs;
use std::path::Path;

use expect_test::{expect, expect_file};
use vbsc_frontend::ir::{self, Constant, FieldId, LateKind, Module};
use vbsc_frontend::lower::{self, Caller, ClassMember, Context, Environment, File, Global, HostObjects};
use vbsc_frontend::resolve::{Resolution, Usage};
use vbsc_frontend::source::Source;
use vbsc_frontend::syntax::Scanned;
use vbsc_frontend::syntax::parse_program;

fn lower(texts: &[&str]) -> Module {
    let sources: Vec<_> = texts.iter().map(|&text| Source::new(text)).collect();
    let files: Vec<_> = sources.iter().map(|source| File { name: "test.vbs", source }).collect();
    let module = lower::program(files[0], &files[1..], &HostObjects(&["WScript"])).unwrap();
    ir::verify(&module).unwrap();
    module
}

#[test]
fn scripts_lower_to_the_ir_beside_them() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lowering")).unwrap() {
        let script = entry.unwrap().path();
        if script.extension().is_some_and(|extension| extension == "vbs") {
            let text = fs::read_to_string(&script).unwrap();
            expect_file![script.with_extension("ir")].assert_eq(&ir::print_module(&lower(&[&text]), &[&text]));
        }
    }
}

#[test]
fn units_see_the_main_units_variables_and_each_others_procedures() {
    let texts = ["Dim g : Helper SETTING", "Sub Broken(", "Const SETTING = 1 : Sub Helper(x) : g = x : End Sub"];
    expect![[r#"
        open module

        unit0 test.vbs
            g: variable

        unit1 test.vbs
            SETTING: 1
            Helper: proc2

        proc0 TopLevel unit0()
          block0:
            t0 = locate.value[SETTING] ! block2
            call[Helper] *t0 ! block3
            release t0
            return
          block1: unwind
          block2: catch 1:9, block1
          block3: release t0; jump block2

        proc1 TopLevel unit1()
          block0: return

        proc2 Sub Helper(*x)
          block0:
            store.let @g <- *x ! block2
            return
          block1: unwind
          block2: catch 1:37, block1
    "#]]
    .assert_eq(&ir::print_module(&lower(&texts), &[]));
}

struct InMethod;

impl Environment for InMethod {
    fn global(&self, name: &str) -> Global {
        if name == "g" { Global::Variable } else { Global::Unknown }
    }

    fn context(&self) -> Context {
        Context::Method
    }

    fn caller(&self, name: &str) -> Option<Caller> {
        match name {
            "v" => Some(Caller::Variable),
            "F" => Some(Caller::Result),
            "K" => Some(Caller::Constant(Constant::Integer(7))),
            _ => None,
        }
    }

    fn member(&self, name: &str) -> Option<ClassMember> {
        match name {
            "field" => Some(ClassMember::Field(FieldId::from_u32(2))),
            "F" => Some(ClassMember::Procedure),
            _ => None,
        }
    }
}

fn late(text: &str, kind: LateKind) -> String {
    let module = lower::late(&Scanned::new(&text.encode_utf16().collect::<Vec<_>>()), kind, &InMethod).unwrap();
    ir::verify(&module).unwrap();
    ir::print_module(&module, &[])
}

#[test]
fn execute_sees_its_callers_variables_and_members() {
    expect![[r#"
        open module

        unit0 (late text)
            own: variable

        proc0 TopLevel unit0()
          block0:
            t0 = locate.value[other] ! block2
            t1 = member.get.private[F] me, *v, 7, me.field2, @g, *own, *t0 ! block3
            store.let *F <- move t1 ! block3
            release t0
            return
          block1: unwind
          block2: catch 1:11, block1
          block3: release t0; jump block2
    "#]]
    .assert_eq(&late("Dim own : F = F(v, K, field, g, own, other)", LateKind::Execute));
}

#[test]
fn execute_global_sees_only_globals() {
    expect![[r#"
        open module

        unit0 (late text)
            v: implicit variable

        proc0 TopLevel unit0()
          block0:
            t0 = locate.value[field] ! block2
            t1 = add @g, *t0 ! block3
            store.let @v <- move t1 ! block3
            release t0
            return
          block1: unwind
          block2: catch 1:1, block1
          block3: release t0; jump block2
    "#]]
    .assert_eq(&late("v = g + field", LateKind::ExecuteGlobal));
}

#[test]
fn long_chains_give_ir_of_proportional_size() {
    let size = |parts| {
        let text = format!("On Error Resume Next : s = s{}", " & a & F(b) & o.P".repeat(parts));
        lower(&[&text]).bodies.values().map(ir::Body::inst_count).sum::<usize>()
    };
    assert!(size(400) < size(200) * 21 / 10);
}

#[test]
fn names_resolve_to_their_declarations() {
    let text = "x = F(1)\nFunction F(x)\nF = F(x) + y + z\nDim y\nEnd Function\nSub G : End Sub\nSub G : G : End Sub";
    let tree = parse_program(&Source::new(text)).tree;
    let resolution = Resolution::of_program(&tree);
    let declaration = |before: &str| {
        let last = text.find(before).unwrap() + before.len() - 1;
        let symbol = resolution.lookup(resolution.scope_at(last as u32), &text[last..=last], Usage::APPLIED)?;
        Some(&text[..resolution.symbols[symbol].name.span.end as usize])
    };
    assert!(declaration("x = F").unwrap().ends_with("Function F"));
    assert!(declaration("F = F(x").unwrap().ends_with("Function F(x"));
    assert!(declaration("+ y").unwrap().ends_with("Dim y"));
    assert!(declaration("G : G").unwrap().ends_with("End Sub\nSub G"));
    assert_eq!(declaration("+ z"), None);
    let function = &resolution.scopes[resolution.scope_at(text.find("Dim").unwrap() as u32)];
    assert_eq!(function.free("Z").unwrap().usage, Usage::READ);
    assert_eq!(resolution.scopes[Resolution::TOP_LEVEL].free("X").unwrap().usage, Usage::ASSIGNED);
}
