//! An `IDispatch` of ours: one of the script's objects as COM uses it, or a receiver of events.
//!
//! The table is laid out here because a receiver must answer to an interface that is only known at run time.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::c_void;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{ptr, slice};

use vbsc_runtime::{Access, Arg, Engine, Error, ErrorCode, Name, Object, Result, Str, Value, Variable};
use windows::Win32::Foundation::{
    DISP_E_BADINDEX, DISP_E_BADPARAMCOUNT, DISP_E_EXCEPTION, DISP_E_MEMBERNOTFOUND, DISP_E_NONAMEDARGS,
    DISP_E_UNKNOWNINTERFACE, DISP_E_UNKNOWNNAME, E_ABORT, E_NOINTERFACE, E_POINTER, E_UNEXPECTED, RPC_E_WRONG_THREAD,
    S_OK,
};
use windows::Win32::System::Com::{
    DISPATCH_FLAGS, DISPATCH_PROPERTYPUT, DISPATCH_PROPERTYPUTREF, DISPPARAMS, EXCEPINFO, IDispatch, IDispatch_Vtbl,
};
use windows::Win32::System::Ole::{DISPID_NEWENUM, DISPID_PROPERTYPUT, DISPID_THIS, DISPID_UNKNOWN};
use windows::Win32::System::Threading::GetCurrentThreadId;
use windows::Win32::System::Variant::{VARIANT, VT_BYREF};
use windows::core::{GUID, HRESULT, IUnknown, IUnknown_Vtbl, Interface, PCWSTR};

use super::{Apartment, enumerator, errors, variant};

#[repr(C)]
struct Server {
    table: &'static IDispatch_Vtbl,
    count: AtomicU32,
    /// The script's thread. On any other, nothing below may be touched.
    thread: u32,
    /// An interface that this also is.
    events: Option<GUID>,
    apartment: Rc<Apartment>,
    target: Target,
}

enum Target {
    /// Each name that has been asked for gets the next id, from one.
    Object(Object, RefCell<Vec<Name>>),
    /// The name of the procedure for each event.
    Handlers(HashMap<i32, Str>),
}

static TABLE: IDispatch_Vtbl = IDispatch_Vtbl {
    base__: IUnknown_Vtbl { QueryInterface: query_interface, AddRef: add_ref, Release: release },
    GetTypeInfoCount: type_info_count,
    GetTypeInfo: type_info,
    GetIDsOfNames: ids_of_names,
    Invoke: invoke,
};

fn current_thread() -> u32 {
    // SAFETY: it has no preconditions.
    unsafe { GetCurrentThreadId() }
}

fn create(apartment: &Rc<Apartment>, events: Option<GUID>, target: Target) -> IDispatch {
    let (count, thread, apartment) = (AtomicU32::new(1), current_thread(), apartment.clone());
    let server = Box::new(Server { table: &TABLE, count, thread, events, apartment, target });
    // SAFETY: the server starts with an `IDispatch` table, and its one reference passes to the result.
    unsafe { IDispatch::from_raw(Box::into_raw(server).cast()) }
}

pub(super) fn for_object(apartment: &Rc<Apartment>, object: &Object) -> IDispatch {
    let mut servers = apartment.servers.borrow_mut();
    // SAFETY: a server leaves the map before it is freed.
    let known = servers.get(&object.identity()).and_then(|server| unsafe { IDispatch::from_raw_borrowed(server) });
    known.cloned().unwrap_or_else(|| {
        let server = create(apartment, None, Target::Object(object.clone(), RefCell::default()));
        servers.insert(object.identity(), server.as_raw());
        server
    })
}

/// `events` must be an interface that has only `IDispatch`'s methods.
pub(super) fn for_events(apartment: &Rc<Apartment>, events: GUID, handlers: HashMap<i32, Str>) -> IDispatch {
    create(apartment, Some(events), Target::Handlers(handlers))
}

/// The script's object, if `dispatch` is a server of one.
pub(super) fn served_object(dispatch: &IDispatch) -> Option<Object> {
    // SAFETY: only a `Server` has this table.
    let server = ptr::eq(dispatch.vtable(), &TABLE).then(|| unsafe { &*dispatch.as_raw().cast::<Server>() })?;
    if let Target::Object(object, _) = &server.target { Some(object.clone()) } else { None }
}

impl Server {
    fn engine(&self) -> Result<Rc<Engine>, HRESULT> {
        if self.thread != current_thread() {
            return Err(RPC_E_WRONG_THREAD);
        }
        self.apartment.engine.upgrade().ok_or(E_UNEXPECTED)
    }

    /// An object cannot say what members it has, so any name has an id, and using a wrong one fails.
    fn id_of(&self, name: &str) -> Result<i32, HRESULT> {
        let name = self.engine()?.names.intern(name);
        let Target::Object(_, names) = &self.target else { return Err(DISP_E_UNKNOWNNAME) };
        let mut names = names.borrow_mut();
        let position = names.iter().position(|known| *known == name).unwrap_or_else(|| {
            names.push(name);
            names.len() - 1
        });
        Ok(position as i32 + 1)
    }

    /// `passed` has the last argument first.
    fn invoke(&self, engine: &Engine, id: i32, access: Access, passed: &[VARIANT]) -> Result<VARIANT> {
        let apartment = &self.apartment;
        let (object, member) = match &self.target {
            Target::Object(object, _) if id == DISPID_NEWENUM => return enumerator::export(apartment, engine, object),
            Target::Object(object, _) if id == 0 => (object.clone(), None),
            Target::Object(object, names) => {
                let name = names.borrow().get((id as usize).wrapping_sub(1)).cloned();
                (object.clone(), Some(name.ok_or(ErrorCode::NO_SUCH_MEMBER)?))
            }
            Target::Handlers(handlers) => match handlers.get(&id).and_then(|name| engine.get_ref(name).ok()) {
                Some(procedure) => (procedure, None),
                None => return Ok(VARIANT::default()),
            },
        };
        let received = passed.iter().rev().map(|arg| variant::to_value(apartment, arg)).collect::<Result<Vec<_>>>()?;
        let variables: Vec<_> = received.iter().cloned().map(Variable::new).collect();
        let args: Vec<_> = variables.iter().map(Arg::variable).collect();
        let result = object.invoke(engine, member.as_ref(), access, &args)?;
        for ((arg, received), variable) in passed.iter().rev().zip(&received).zip(&variables) {
            let value = variable.hold();
            if arg.vt().contains(VT_BYREF) && !variant::is_unchanged(received, &value) {
                // SAFETY: a callee may replace what an argument refers to, and reading it showed that it is not null.
                unsafe { variant::write_through(arg, variant::from_value(apartment, &value)?) }?;
            }
        }
        variant::from_value(apartment, &result)
    }

    /// The status for a failed call. What its caller cannot or will not pass on is kept for the script.
    fn failure(&self, error: &Error) -> HRESULT {
        let status = match error.code {
            _ if error.halt.is_some() => E_ABORT,
            // These are about the call itself, unless script code raised them.
            ErrorCode::NO_SUCH_MEMBER if error.location.is_none() => return DISP_E_MEMBERNOTFOUND,
            ErrorCode::WRONG_ARGUMENT_COUNT if error.location.is_none() => return DISP_E_BADPARAMCOUNT,
            _ => DISP_E_EXCEPTION,
        };
        if error.halt.is_some() || self.events.is_some() || !self.apartment.is_calling.get() {
            self.apartment.deferred.set(Some(error.clone()));
        }
        status
    }
}

// COM calls each function below with a live `Server` as `this`, and with arguments as `IDispatch` specifies them.

unsafe extern "system" fn query_interface(this: *mut c_void, id: *const GUID, result: *mut *mut c_void) -> HRESULT {
    if id.is_null() || result.is_null() {
        return E_POINTER;
    }
    // SAFETY: see above.
    unsafe {
        if [Some(IUnknown::IID), Some(IDispatch::IID), (*this.cast::<Server>()).events].contains(&Some(*id)) {
            add_ref(this);
            result.write(this);
            return S_OK;
        }
        result.write(ptr::null_mut());
    }
    E_NOINTERFACE
}

unsafe extern "system" fn add_ref(this: *mut c_void) -> u32 {
    // SAFETY: see above.
    unsafe { &(*this.cast::<Server>()).count }.fetch_add(1, Ordering::Relaxed) + 1
}

unsafe extern "system" fn release(this: *mut c_void) -> u32 {
    let this = this.cast::<Server>();
    // SAFETY: see above. After the last reference, only the script's thread can reach the server, through the map. A
    // server released on another thread, against COM's rules, is leaked.
    unsafe {
        let thread = (*this).thread;
        let left = (*this).count.fetch_sub(1, Ordering::AcqRel) - 1;
        if left == 0 && thread == current_thread() {
            let server = Box::from_raw(this);
            if let Target::Object(object, _) = &server.target {
                server.apartment.servers.borrow_mut().remove(&object.identity());
            }
        }
        left
    }
}

unsafe extern "system" fn type_info_count(_: *mut c_void, count: *mut u32) -> HRESULT {
    // SAFETY: see above.
    unsafe { count.as_mut() }.map_or(E_POINTER, |count| {
        *count = 0;
        S_OK
    })
}

unsafe extern "system" fn type_info(_: *mut c_void, _: u32, _: u32, result: *mut *mut c_void) -> HRESULT {
    // SAFETY: see above.
    unsafe { result.as_mut() }.map_or(E_POINTER, |result| {
        *result = ptr::null_mut();
        DISP_E_BADINDEX
    })
}

unsafe extern "system" fn ids_of_names(
    this: *mut c_void,
    _: *const GUID,
    names: *const PCWSTR,
    count: u32,
    _locale: u32,
    ids: *mut i32,
) -> HRESULT {
    if count == 0 || names.is_null() || ids.is_null() {
        return E_POINTER;
    }
    // SAFETY: see above. Both arrays have `count` elements.
    unsafe {
        (0..count as usize).for_each(|position| ids.add(position).write(DISPID_UNKNOWN));
        match (*this.cast::<Server>()).id_of(&String::from_utf16_lossy((*names).as_wide())) {
            Ok(id) => ids.write(id),
            Err(status) => return status,
        }
    }
    // The other names are of parameters, which VBScript does not name.
    if count == 1 { S_OK } else { DISP_E_UNKNOWNNAME }
}

/// # Safety
/// Unless `len` is zero, `start` must point to that many elements.
unsafe fn elements<'a, T>(start: *const T, len: u32) -> &'a [T] {
    // SAFETY: the caller's promise.
    if len == 0 { &[] } else { unsafe { slice::from_raw_parts(start, len as usize) } }
}

unsafe extern "system" fn invoke(
    this: *mut c_void,
    id: i32,
    reserved: *const GUID,
    _locale: u32,
    flags: DISPATCH_FLAGS,
    parameters: *const DISPPARAMS,
    result: *mut VARIANT,
    exception: *mut EXCEPINFO,
    _bad_argument: *mut u32,
) -> HRESULT {
    // SAFETY: see above.
    if unsafe { reserved.as_ref() }.is_some_and(|reserved| *reserved != GUID::zeroed()) {
        return DISP_E_UNKNOWNINTERFACE;
    }
    // SAFETY: see above. The script may make the caller drop its reference, so the call holds one of its own.
    let (server, _held, (passed, named)) = unsafe {
        let arguments =
            |all: &DISPPARAMS| (elements(all.rgvarg, all.cArgs), elements(all.rgdispidNamedArgs, all.cNamedArgs));
        let held = IDispatch::from_raw_borrowed(&this).cloned();
        (&*this.cast::<Server>(), held, parameters.as_ref().map(arguments).unwrap_or_default())
    };
    let engine = match server.engine() {
        Ok(engine) => engine,
        Err(status) => return status,
    };
    // A script that is stopping runs no more handlers.
    let deferred = server.apartment.deferred.take();
    if deferred.is_some() {
        server.apartment.deferred.set(deferred);
        return E_ABORT;
    }
    let passed = match named {
        [] | [DISPID_PROPERTYPUT] => passed,
        [DISPID_THIS] => passed.get(1..).unwrap_or_default(),
        _ => return DISP_E_NONAMEDARGS,
    };
    let is_object = || {
        passed
            .first()
            .and_then(|value| variant::to_value(&server.apartment, value).ok())
            .is_some_and(|value: Value| value.is_object())
    };
    let access = match (flags.contains(DISPATCH_PROPERTYPUT), flags.contains(DISPATCH_PROPERTYPUTREF)) {
        (false, false) => Access::Get,
        _ if passed.is_empty() => return DISP_E_BADPARAMCOUNT,
        (_, true) if is_object() => Access::Set,
        _ => Access::Let,
    };
    let outcome = server.invoke(&engine, id, access, passed);
    server.apartment.yield_to_others();
    // SAFETY: see above. Both are for output, so nothing in them needs freeing, and either may be null.
    unsafe {
        let status = match outcome.as_ref().map_err(|error| (server.failure(error), error)) {
            Ok(_) => S_OK,
            Err((DISP_E_EXCEPTION, error)) if exception.is_null() => errors::to_status(error),
            Err((DISP_E_EXCEPTION, error)) => {
                exception.write(errors::to_exception(error));
                DISP_E_EXCEPTION
            }
            Err((status, _)) => status,
        };
        if !result.is_null() && access == Access::Get {
            result.write(outcome.unwrap_or_default());
        }
        status
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Weak;

    use vbsc_frontend::ir::LateKind;
    use windows::Win32::Foundation::S_FALSE;
    use windows::Win32::System::Com::DISPATCH_METHOD;
    use windows::Win32::System::Ole::IEnumVARIANT;
    use windows::Win32::System::Variant::{VT_EMPTY, VT_I2};

    use super::*;

    fn serve(engine: &Engine, expression: &str) -> IDispatch {
        let value = engine.run_source(format!("Array({expression})").into(), LateKind::Eval).unwrap();
        let object = value.as_array().unwrap().elements()[0].hold();
        for_object(&Apartment::new(Weak::new(), engine), object.as_object().unwrap())
    }

    fn call(server: &IDispatch, id: i32, reserved: GUID, result: &mut VARIANT) -> Result<(), HRESULT> {
        let parameters = DISPPARAMS::default();
        // SAFETY: there are no arguments, and the result owns nothing.
        unsafe { server.Invoke(id, &reserved, 0, DISPATCH_METHOD, &parameters, Some(result), None, None) }
            .map_err(|error| error.code())
    }

    #[test]
    fn a_failed_call_leaves_an_empty_result() {
        let engine = Engine::new(());
        engine.run_source("Sub Fail: Err.Raise 5: End Sub".into(), LateKind::ExecuteGlobal).unwrap();
        let (server, mut result) = (serve(&engine, r#"GetRef("Fail")"#), VARIANT::from(7));
        assert_eq!(call(&server, 0, IDispatch::IID, &mut result), Err(DISP_E_UNKNOWNINTERFACE));
        assert_eq!(call(&server, 0, GUID::zeroed(), &mut result), Err(HRESULT(0x800A_0005_u32 as i32)));
        assert_eq!(result.vt(), VT_EMPTY);
    }

    #[test]
    fn an_enumerator_empties_the_results_that_it_cannot_fill() {
        let engine = Engine::new(());
        let source = r#"Set d = CreateObject("Scripting.Dictionary"): d.Add 1, 1"#;
        engine.run_source(source.into(), LateKind::ExecuteGlobal).unwrap();
        let (mut result, mut keys, mut fetched) = (VARIANT::default(), [7, 7].map(VARIANT::from), 0);
        call(&serve(&engine, "d"), DISPID_NEWENUM, GUID::zeroed(), &mut result).unwrap();
        let enumerator: IEnumVARIANT = IUnknown::try_from(&result).unwrap().cast().unwrap();
        // SAFETY: the results own nothing.
        let status = unsafe { enumerator.Next(&mut keys, &mut fetched) };
        assert_eq!((status, fetched, keys.map(|key| key.vt())), (S_FALSE, 1, [VT_I2, VT_EMPTY]));
    }
}
