//! The one table of entry points. The code generator takes its signatures from here, and the linker its addresses.
//!
//! Every parameter and result is one word. The compiler checks each row against the function that it names.

use super::{collections, objects, operators, places, settle, strings};

/// An entry point, as the runtime image lists it for the linker.
pub struct Entry {
    pub name: &'static str,
    pub address: *const (),
}

macro_rules! entry_points {
    ($($name:ident = $module:ident::$function:ident($($parameter:tt),*) $(-> $result:tt)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum EntryPoint {
            $($name),*
        }

        impl EntryPoint {
            pub const ALL: &[EntryPoint] = &[$(EntryPoint::$name),*];

            pub const fn symbol(self) -> &'static str {
                [$(concat!("vbsc_", stringify!($function))),*][self as usize]
            }

            pub fn parameters(self) -> usize {
                [$([$(stringify!($parameter)),*].len()),*][self as usize]
            }

            pub fn results(self) -> usize {
                [$(<[&str]>::len(&[$(stringify!($result))?])),*][self as usize]
            }
        }

        pub const fn entries() -> &'static [Entry] {
            const {
                &[$(Entry {
                    name: EntryPoint::$name.symbol(),
                    address: $module::$function as unsafe extern "C" fn($($parameter),*) $(-> $result)? as *const (),
                }),*]
            }
        }
    };
}

entry_points! {
    Copy = places::copy(_, _, _) -> _;
    Release = places::release(_, _);
    ReleaseParts = places::release_parts(_, _);
    ReleaseString = places::release_string(_);
    ReleaseObject = places::release_object(_);
    ReleaseArray = places::release_array(_);
    Store = places::store(_, _, _, _) -> _;
    Clear = places::clear(_, _);
    Open = places::open(_, _, _);
    Append = places::append(_, _, _, _) -> _;
    Index = places::index(_, _, _, _, _) -> _;
    StoreIndex = places::store_index(_, _, _, _, _, _) -> _;
    Lend = places::lend(_, _, _, _, _, _, _) -> _;
    Locate = places::locate(_, _, _, _, _, _, _, _) -> _;
    Dim = places::dim(_, _, _, _) -> _;
    ReDim = places::redim(_, _, _, _, _) -> _;
    NewVector = places::new_vector(_) -> _;
    Unshare = places::unshare(_) -> _;
    Erase = places::erase(_, _) -> _;
    EachStart = places::each_start(_, _, _, _) -> _;
    EachAdvance = places::each_advance(_, _, _, _) -> _;
    EachElement = places::each_element(_, _, _, _) -> _;
    ClearErr = places::clear_err(_);
    Poll = places::poll(_) -> _;
    Raise = places::raise(_, _, _) -> _;
    StackFault = places::stack_fault(_);
    Catch = places::catch(_, _, _, _) -> _;
    BeginActivation = places::begin_activation(_, _, _, _, _, _);
    Leave = places::leave(_, _, _, _);
    Unary = operators::unary(_, _, _, _) -> _;
    Arithmetic = operators::arithmetic(_, _, _, _, _) -> _;
    Logic = operators::logic(_, _, _, _, _) -> _;
    Compare = operators::compare(_, _, _, _, _, _) -> _;
    Is = operators::is(_, _, _, _) -> _;
    Case = operators::case(_, _, _, _, _) -> _;
    Truth = operators::truth(_, _, _) -> _;
    ForBound = operators::for_bound(_, _, _) -> _;
    ForStart = operators::for_start(_, _, _, _, _) -> _;
    ForTest = operators::for_test(_, _, _, _, _) -> _;
    ForStep = operators::for_step(_, _, _, _) -> _;
    Concat = operators::concat(_, _, _, _) -> _;
    Builtin = operators::builtin(_, _, _, _, _) -> _;
    BuiltinByName = operators::builtin_by_name(_, _, _, _, _, _, _) -> _;
    Atn = operators::atan(_) -> _;
    Cos = operators::cos(_) -> _;
    Exp = operators::exp(_) -> _;
    Log = operators::log(_) -> _;
    Power = operators::pow(_, _) -> _;
    Sin = operators::sin(_) -> _;
    Tan = operators::tan(_) -> _;
    Call = objects::call(_, _, _, _, _, _, _) -> _;
    CallProcedure = objects::call_procedure(_, _, _, _, _) -> _;
    Late = objects::late(_, _, _, _, _) -> _;
    Member = objects::member(_, _, _, _, _, _, _, _) -> _;
    RequireCallable = objects::require_callable(_, _, _) -> _;
    New = objects::new(_, _, _, _) -> _;
    Instantiate = objects::instantiate(_, _, _) -> _;
    NewRegExp = objects::new_regexp(_, _) -> _;
    StringWithRoom = strings::string_with_room(_) -> _;
    CopyWithRoom = strings::copy_with_room(_, _) -> _;
    MakeRoom = strings::make_room(_, _) -> _;
    WriteText = strings::write_text(_, _, _) -> _;
    WriteWhole = strings::write_whole(_, _) -> _;
    TextsDiffer = strings::texts_differ(_, _, _) -> _;
    OrderStrings = strings::order_strings(_, _) -> _;
    FindChar = strings::find_char(_, _) -> _;
    NumeralLength = strings::numeral_length(_) -> _;
    NumeralChar = strings::numeral_char(_, _) -> _;
    CharBuiltin = strings::char_builtin(_, _, _) -> _;
    DictionaryItem = collections::dictionary_item(_, _, _) -> _;
    DictionarySetItem = collections::dictionary_set_item(_, _, _, _, _) -> _;
    DictionaryExists = collections::dictionary_exists(_, _, _) -> _;
    DictionaryAdd = collections::dictionary_add(_, _, _, _, _) -> _;
    DictionaryRemove = collections::dictionary_remove(_, _, _, _) -> _;
    DictionaryCount = collections::dictionary_count(_) -> _;
    ListItem = collections::list_item(_, _) -> _;
    ListSetItem = collections::list_set_item(_, _, _, _, _) -> _;
    ListAdd = collections::list_add(_, _, _, _) -> _;
    ListCount = collections::list_count(_) -> _;
    QueuePut = collections::queue_put(_, _, _, _) -> _;
    QueueTake = collections::queue_take(_, _, _) -> _;
    QueuePeek = collections::queue_peek(_, _, _) -> _;
    StringOfChar = settle::string_of_char(_) -> _;
    Settle = settle::settle(_, _, _);
}
