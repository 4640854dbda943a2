//! A COM object, as the script uses it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ptr;
use std::rc::Rc;

use vbsc_runtime::{
    Access, Arg, Args, Call, Dispatch, Engine, Enumerator, Error, ErrorCode, Name, Object, Result, Tag, Value,
};
use windows::Win32::Foundation::{DISP_E_EXCEPTION, DISP_E_UNKNOWNNAME};
use windows::Win32::System::Com::{
    DISPATCH_METHOD, DISPATCH_PROPERTYGET, DISPATCH_PROPERTYPUT, DISPATCH_PROPERTYPUTREF, DISPPARAMS, IDispatch,
};
use windows::Win32::System::Ole::{
    DISPID_NEWENUM, DISPID_PROPERTYPUT, DISPID_VALUE, IDispatchEx, IEnumVARIANT, fdexNameCaseInsensitive,
};
use windows::Win32::System::Variant::VARIANT;
use windows::core::{BSTR, GUID, HSTRING, IUnknown, Interface, PCWSTR};

use super::enumerator::Imported;
use super::errors::{Exception, from_com, from_status};
use super::{Apartment, server, type_library, variant};
use crate::windows::relaunch;

/// `LOCALE_USER_DEFAULT`.
pub(super) const USER_LOCALE: u32 = 0x400;

pub(super) struct Proxy {
    apartment: Rc<Apartment>,
    /// The object's `IDispatch`, or if it has none, the interface that it came as.
    interface: Result<IDispatch, IUnknown>,
    /// Held so that its address stays the object's own. Asking may let the script run, so it is asked for at once.
    identity: Option<IUnknown>,
    members: RefCell<HashMap<Name, i32>>,
}

impl Apartment {
    /// The script's view of an object that COM has given. One of the script's own comes back as itself.
    pub(super) fn import(self: &Rc<Self>, object: &IUnknown) -> Object {
        self.import_interface(object.cast().map_err(|_| object.clone()))
    }

    /// An object may have several `IDispatch`es with different members, so the one that it came as is kept.
    pub(super) fn import_interface(self: &Rc<Self>, interface: Result<IDispatch, IUnknown>) -> Object {
        interface
            .as_ref()
            .ok()
            .and_then(server::served_object)
            .unwrap_or_else(|| Object::new(Proxy::new(self.clone(), interface)))
    }

    /// COM's view of an object.
    pub(super) fn export(self: &Rc<Self>, object: &Object) -> Result<IDispatch, IUnknown> {
        match object.downcast_ref::<Proxy>() {
            Some(proxy) => proxy.interface.clone(),
            None => Ok(server::for_object(self, object)),
        }
    }
}

impl Proxy {
    fn new(apartment: Rc<Apartment>, interface: Result<IDispatch, IUnknown>) -> Proxy {
        let proxy = Proxy { apartment, interface, identity: None, members: RefCell::default() };
        Proxy { identity: proxy.unknown().cast().ok(), ..proxy }
    }

    pub fn unknown(&self) -> &IUnknown {
        self.interface.as_ref().map_or_else(|unknown| unknown, Into::into)
    }

    fn dispatch(&self) -> Result<&IDispatch> {
        self.interface.as_ref().map_err(|_| ErrorCode::OBJECT_REQUIRED.into())
    }

    fn member_id(&self, name: &Name) -> Result<i32> {
        if let Some(&id) = self.members.borrow().get(name) {
            return Ok(id);
        }
        let (dispatch, text, mut id) = (self.dispatch()?, HSTRING::from(name.as_str()), 0);
        // SAFETY: there is one terminated name, and room for one answer.
        let look_up = || unsafe {
            match dispatch.GetIDsOfNames(&GUID::zeroed(), &PCWSTR(text.as_ptr()), 1, USER_LOCALE, &mut id) {
                // JScript's objects ignore case only when asked in this way.
                Err(error) if error.code() == DISP_E_UNKNOWNNAME => dispatch
                    .cast::<IDispatchEx>()
                    .and_then(|extended| extended.GetDispID(&BSTR::from_wide(&text), fdexNameCaseInsensitive as u32))
                    .map_err(|_| error),
                found => found.map(|()| id),
            }
        };
        let id = self.apartment.call(look_up)?.map_err(from_com)?;
        self.members.borrow_mut().insert(name.clone(), id);
        Ok(id)
    }

    fn invoke_id(&self, id: i32, access: Access, args: Args<'_>) -> Result<Value> {
        let dispatch = self.dispatch()?;
        let sent: Vec<Value> = args.iter().map(|arg| arg.hold()).collect();
        let mut copies =
            sent.iter().map(|value| variant::from_value(&self.apartment, value)).collect::<Result<Vec<_>>>()?;
        // An assignment's indices and value go by value.
        let is_reference = |arg: &Arg<'_>| access == Access::Get && arg.is_variable();
        let pass = |(copy, arg): (&mut VARIANT, _)| {
            if is_reference(arg) { variant::reference_to(copy) } else { std::mem::take(copy) }
        };
        // COM takes the last argument first.
        let mut passed: Vec<VARIANT> = copies.iter_mut().zip(args).rev().map(pass).collect();

        let mut assigned = DISPID_PROPERTYPUT;
        let (flags, named_count) = match access {
            Access::Get => (DISPATCH_METHOD | DISPATCH_PROPERTYGET, 0),
            Access::Let => (DISPATCH_PROPERTYPUT, 1),
            Access::Set => (DISPATCH_PROPERTYPUTREF, 1),
        };
        let parameters = DISPPARAMS {
            rgvarg: if passed.is_empty() { ptr::null_mut() } else { passed.as_mut_ptr() },
            rgdispidNamedArgs: if named_count == 0 { ptr::null_mut() } else { &raw mut assigned },
            cArgs: passed.len() as u32,
            cNamedArgs: named_count,
        };
        let (mut result, mut exception, mut bad_argument) = (VARIANT::default(), Exception::default(), 0);
        // SAFETY: every pointer is to something that outlives the call. The method is called through the table because
        // the wrapper would also take the thread's error object, which has nothing to do with this call.
        let status = self.apartment.call(|| unsafe {
            (dispatch.vtable().Invoke)(
                dispatch.as_raw(),
                id,
                &GUID::zeroed(),
                USER_LOCALE,
                flags,
                &parameters,
                if access == Access::Get { &raw mut result } else { ptr::null_mut() },
                &mut exception.0,
                &mut bad_argument,
            )
        })?;
        if status.is_err() {
            return Err(if status == DISP_E_EXCEPTION { exception.into_error() } else { from_status(status) });
        }
        for ((arg, sent), copy) in args.iter().zip(&sent).zip(&copies).filter(|((arg, _), _)| is_reference(arg)) {
            write_back(*arg, sent, variant::to_value(&self.apartment, copy)?)?;
        }
        variant::to_value(&self.apartment, &result)
    }
}

/// Leaves alone a variable that COM did not change, since a callback may have.
fn write_back(arg: Arg<'_>, sent: &Value, received: Value) -> Result<()> {
    let Some(variable) = arg.location().filter(|_| !variant::is_unchanged(sent, &received)) else { return Ok(()) };
    let is_locked = variable.hold().as_array().is_some_and(|array| array.is_locked());
    let stored = match (variable.tag(), received.as_array()) {
        _ if is_locked => return Err(ErrorCode::ARRAY_LOCKED.into()),
        (Tag::FixedArray, Some(array)) if sent.as_array().is_some_and(|sent| sent.bounds() == array.bounds()) => {
            Value::fixed_array(array.clone())
        }
        (Tag::FixedArray, _) => return Err(ErrorCode::ARRAY_LOCKED.into()),
        _ => received,
    };
    drop(variable.replace(stored));
    Ok(())
}

impl Dispatch for Proxy {
    fn type_name(&self) -> Cow<'_, str> {
        match &self.interface {
            Ok(dispatch) => type_library::type_name(dispatch).map_or("Object".into(), Cow::Owned),
            Err(_) => "Unknown".into(),
        }
    }

    fn invoke(&self, _: &Engine, call: Call<'_>) -> Result<Value> {
        let id = call.member.map_or(Ok(DISPID_VALUE as i32), |name| self.member_id(name))?;
        let relaunch = self.apartment.context.upgrade().and_then(|context| relaunch::arguments(&context, call));
        let Some(replaced) = relaunch else { return self.invoke_id(id, call.access, call.args) };
        let rest = call.args.iter().copied().skip(replaced.len());
        self.invoke_id(id, call.access, &replaced.iter().map(Arg::constant).chain(rest).collect::<Vec<_>>())
    }

    fn enumerate(&self, _: &Engine, _: &Object) -> Result<Box<dyn Enumerator>> {
        let source = self.invoke_id(DISPID_NEWENUM, Access::Get, &[]).map_err(|error| match error.code {
            ErrorCode::NO_SUCH_MEMBER | ErrorCode::OBJECT_REQUIRED => Error::new(ErrorCode::NOT_A_COLLECTION),
            _ => error,
        })?;
        let proxy = source.as_object().and_then(Object::downcast_ref::<Proxy>);
        let source = proxy.and_then(|proxy| proxy.unknown().cast::<IEnumVARIANT>().ok());
        Ok(Box::new(Imported { apartment: self.apartment.clone(), source: source.ok_or(ErrorCode::NOT_A_COLLECTION)? }))
    }

    fn identity(&self) -> Option<usize> {
        self.identity.as_ref().map(|identity| identity.as_raw().addr())
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Weak;

    use vbsc_frontend::ir::LateKind;
    use vbsc_runtime::Variable;

    use super::*;

    /// Calls a script's procedure by way of COM, so that each argument crosses the boundary four times.
    #[test]
    fn changed_arguments_are_written_back() {
        let engine = Engine::new(());
        let source = "Sub Change(text, list, kept, fixed, omitted): text = text & IsArray(kept) & VarType(omitted)
            list(1) = 2: fixed = 0: End Sub";
        engine.run_source(source.into(), LateKind::ExecuteGlobal).unwrap();
        let eval = |text: &str| engine.run_source(text.into(), LateKind::Eval).unwrap();
        let apartment = Apartment::new(Weak::new(), &engine);
        let interface = apartment.export(&engine.get_ref(&"Change".into()).unwrap());
        let proxy = Proxy::new(apartment, interface);

        let kept = Value::fixed_array(eval("Array(1)").as_array().unwrap().clone());
        let variables = [eval("\"a\""), eval("Array(0, 0)"), kept].map(Variable::new);
        let constants = [Value::from(7), Value::MISSING];
        let args: Vec<_> = variables.iter().map(Arg::variable).chain(constants.iter().map(Arg::constant)).collect();
        proxy.invoke_id(0, Access::Get, &args).unwrap();
        assert!(variant::is_unchanged(&variables[0].hold(), &"aTrue10".into()));
        assert!(variant::is_unchanged(&variables[1].hold(), &eval("Array(0, 2)")));
        assert_eq!(variables[2].tag(), Tag::FixedArray);

        let error = proxy.invoke_id(0, Access::Get, &[args[0]; 5]).unwrap_err();
        assert_eq!((error.code, error.to_string().starts_with("Type mismatch")), (ErrorCode::TYPE_MISMATCH, true));
    }
}
