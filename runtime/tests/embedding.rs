//! The embedding API, used as a host would use it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use vbsc_runtime::embed::Script;
use vbsc_runtime::{Array, Call, Dispatch, Engine, Error, ErrorCode, Halt, Name, Result, Value, convert};

fn text(script: &Script, value: Result<Value>) -> String {
    convert::to_str(script.engine(), &value.unwrap()).unwrap().to_string()
}

/// A script whose `Log` function appends to the list.
fn logging() -> (Script, Rc<RefCell<Vec<String>>>) {
    let (script, log) = (Script::new(), Rc::<RefCell<Vec<String>>>::default());
    let lines = log.clone();
    script.define_function("Log", move |engine, args| {
        let line = convert::to_str(engine, &args[0])?.to_string();
        lines.borrow_mut().push(line);
        Ok(Value::EMPTY)
    });
    (script, log)
}

#[test]
fn values_pass_both_ways() {
    let script = Script::new();
    script.set("words", Array::from_vec(vec!["a".into(), "b".into()]).unwrap()).unwrap();
    script
        .run(
            "one.vbs",
            "Dim joined : joined = Join(words, \"-\")\nFunction Grow(n) : n = n + 1 : Grow = n : End Function",
        )
        .unwrap();
    assert_eq!(text(&script, script.get("JOINED")), "a-b");

    let args = [Value::from(41)];
    assert_eq!(script.call("Grow", &args).unwrap().as_integer(), Some(42));
    assert_eq!(args[0].as_integer(), Some(41));
    assert_eq!(text(&script, script.eval("TypeName(Grow(1.5))")), "Double");
    assert_eq!(script.get("absent").unwrap_err().code, ErrorCode::VARIABLE_UNDEFINED);
    assert_eq!(script.call("Grow", &[]).unwrap_err().code, ErrorCode::WRONG_ARGUMENT_COUNT);
    assert_eq!(script.set("Grow", 1).unwrap_err().code, ErrorCode::ILLEGAL_ASSIGNMENT);
}

#[test]
fn errors_have_positions_and_lose_no_state() {
    let script = Script::new();
    let place = |error: Error| {
        let at = error.location.clone().unwrap();
        format!("{}({}, {}) {}", at.file, at.position.line, at.position.column, error.code)
    };
    script.run("library.vbs", "kept = 1\nSub Fail()\n  x = 1 / 0\nEnd Sub").unwrap();
    assert_eq!(place(script.run("main.vbs", "kept = 2\nFail").unwrap_err()), "library.vbs(3, 3) 11");
    assert_eq!(place(script.run("bad.vbs", "kept = 3\nIf kept").unwrap_err()), "bad.vbs(2, 8) 1017");
    assert_eq!(text(&script, script.get("kept")), "2");
}

#[test]
fn a_host_function_raises_trappable_errors() {
    let script = Script::new();
    script.define_function("Refuse", |_, _| Err(Error::new(ErrorCode(1000)).described("no")));
    script.run("main.vbs", "On Error Resume Next : Refuse : seen = Err.Number & Err.Description").unwrap();
    assert_eq!(text(&script, script.get("seen")), "1000no");
}

#[derive(Default)]
struct Window {
    status: RefCell<Value>,
}

impl Dispatch for Window {
    fn type_name(&self) -> Cow<'_, str> {
        "Window".into()
    }

    fn has_member(&self, name: &Name) -> bool {
        name.as_str().eq_ignore_ascii_case("status")
    }

    fn invoke(&self, _: &Engine, call: Call<'_>) -> Result<Value> {
        match call.args {
            [] => self.status.borrow().copy(),
            [.., value] => Ok(self.status.replace(value.copy()?)),
        }
    }
}

#[test]
fn members_of_a_global_object_are_names() {
    let script = Script::new();
    script.define_members(Window::default());
    script.run("main.vbs", "Option Explicit : Dim old : status = \"ready\" : old = status(\"busy\")").unwrap();
    assert_eq!(text(&script, script.eval("old & \" \" & status")), "ready busy");
}

#[test]
fn nothing_outside_is_reachable_by_default() {
    let script = Script::new();
    for class in ["Scripting.FileSystemObject", "WScript.Shell", "ADODB.Stream"] {
        let error = script.eval(&format!("CreateObject(\"{class}\")")).unwrap_err();
        assert_eq!(error.code, ErrorCode::CANNOT_CREATE_OBJECT);
    }
    assert_eq!(text(&script, script.eval("TypeName(CreateObject(\"Scripting.Dictionary\"))")), "Dictionary");
}

#[test]
fn a_time_limit_stops_every_kind_of_loop() {
    let script = Script::new();
    script.set_time_limit(Some(Duration::from_millis(20)));
    for endless in [
        "Do : Loop",
        "On Error Resume Next : Do While 1 / 0 : Loop",
        "For i = 1 To 2 : i = 1 : Next",
        "For i = 1 To 2 Step 0 : Next",
        "Sub Fork() : On Error Resume Next : Fork : Fork : End Sub : Fork",
        "Class C : Sub Class_Terminate() : Do : Loop : End Sub : End Class : Set o = New C : Set o = Nothing : Do : Loop",
        "Class D : Sub Class_Terminate() : Do : Loop : End Sub : End Class : Set o = New D : Set o = Nothing",
    ] {
        assert_eq!(script.run("main.vbs", endless).unwrap_err().halt, Some(Halt::Timeout), "{endless}");
    }
    script.set_time_limit(None);
    assert_eq!(text(&script, script.eval("1 + 1")), "2");
}

#[test]
fn another_thread_can_interrupt() {
    let script = Script::new();
    let interrupt = script.interrupt();
    script.define_function("Started", move |_, _| {
        let interrupt = interrupt.clone();
        std::thread::spawn(move || interrupt.stop());
        Ok(Value::EMPTY)
    });
    assert_eq!(script.run("main.vbs", "Started : Do : Loop").unwrap_err().halt, Some(Halt::Timeout));
}

#[test]
fn the_default_stack_is_never_overrun() {
    let run = || {
        let script = Script::new();
        script.set("nested", format!("{}1{}", "Abs(".repeat(900), ")".repeat(900)).as_str()).unwrap();
        let dive = "Sub Dive(n) : On Error Resume Next : x = Eval(nested & \"+\" & n) : On Error GoTo 0 : Dive n + 1 : End Sub";
        script.run("main.vbs", dive).unwrap();
        assert_eq!(script.call("Dive", &[0.into()]).unwrap_err().code, ErrorCode::OUT_OF_STACK);
        assert!(script.run("deep.vbs", &"If 1 Then\n".repeat(900)).is_err());
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn dropping_runs_terminators_and_objects_may_outlive_it() {
    let (script, log) = logging();
    let source =
        "Class C : Public Default Sub Go() : End Sub : Sub Class_Terminate() : Log \"ended\" : End Sub : End Class";
    script.run("main.vbs", source).unwrap();
    let object = script.eval("New C").unwrap();

    let other = Script::new();
    other.set("foreign", object.clone()).unwrap();
    assert_eq!(other.run("other.vbs", "foreign").unwrap_err().code, ErrorCode::AUTOMATION_ERROR);
    drop(script);
    assert_eq!(*log.borrow(), ["ended"]);
    assert_eq!(other.run("other.vbs", "foreign.Go").unwrap_err().code, ErrorCode::NO_SUCH_MEMBER);
}

/// Keeps the last argument that its default member was given.
#[derive(Default)]
struct Keeper {
    kept: RefCell<Value>,
    _witness: Rc<()>,
}

impl Dispatch for Keeper {
    fn type_name(&self) -> Cow<'_, str> {
        "Keeper".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        Ok(self.kept.replace(call.method(engine, 1..=1)?.required(0)?))
    }

    fn release_contents(&self) {
        drop(self.kept.take());
    }
}

#[test]
fn a_container_that_holds_itself_goes_with_its_script() {
    let (script, witness) = (Script::new(), Rc::new(()));
    let keeper = script.engine().container(Keeper { _witness: witness.clone(), ..Keeper::default() }).unwrap();
    script.set("keeper", keeper).unwrap();
    script.run("cycle.vbs", "keeper keeper : Set keeper = Nothing").unwrap();
    assert_eq!(Rc::strong_count(&witness), 2);
    drop(script);
    assert_eq!(Rc::strong_count(&witness), 1);
}
