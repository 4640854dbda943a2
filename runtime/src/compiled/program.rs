//! Loads a compiled program into an engine.

use std::alloc;
use std::ptr::NonNull;
use std::rc::Rc;

use vbsc_frontend::ir::{ConstId, NameId, Outline};

use super::{Context, Layout};
use crate::script::{Module, NativeCode, NativeProgram};
use crate::{Array, Engine, Result, Value};

/// The function that a compiled program exports. Given 0 it returns what [`serialise`] made of its outline, and given
/// n + 1 the [`NativeCode`] of procedure n.
pub type Directory = extern "C" fn(usize) -> *const u8;

/// An outline's length, as four little-endian bytes, and then the outline.
pub fn serialise(outline: &Outline) -> Vec<u8> {
    let bytes = postcard::to_allocvec(outline).expect("an outline is plain data");
    [&(bytes.len() as u32).to_le_bytes(), bytes.as_slice()].concat()
}

/// A program that is part of this executable.
#[derive(Clone, Copy)]
pub struct Program(Directory);

/// A context and its memory.
pub(crate) struct OwnedContext(NonNull<Context>, alloc::Layout);

impl Drop for OwnedContext {
    fn drop(&mut self) {
        // SAFETY: `load` allocated and wrote it. Its engine has emptied the cells, and its constants are not counted.
        unsafe {
            self.0.drop_in_place();
            alloc::dealloc(self.0.as_ptr().cast(), self.1);
        }
    }
}

impl Program {
    /// # Safety
    /// The directory must have been made by the back end that goes with this runtime.
    pub unsafe fn new(directory: Directory) -> Program {
        Program(directory)
    }

    /// Readies the program to run in an engine that has nothing defined yet, and which then owns its context.
    pub fn load(self, engine: &Rc<Engine>) -> Result<Rc<Module>> {
        let Program(directory) = self;
        // SAFETY: `new`'s promise.
        let bytes = unsafe {
            let start = directory(0).cast::<[u8; 4]>();
            std::slice::from_raw_parts(start.add(1).cast(), u32::from_le_bytes(start.read()) as usize)
        };
        let outline: Outline = postcard::from_bytes(bytes).expect("the back end serialised this");
        // SAFETY: `new`'s promise.
        let code = |index| unsafe { std::mem::transmute::<*const u8, NativeCode>(directory(index)) };
        let code: Vec<_> = (1..=outline.procedures.len()).map(code).collect();

        let (layout, unallocated) = (Layout::of(&outline), Array::new(&[])?);
        let memory =
            alloc::Layout::from_size_align(layout.size, align_of::<Context>()).expect("an outline fits in memory");
        // SAFETY: a context is not empty.
        let block =
            NonNull::new(unsafe { alloc::alloc_zeroed(memory) }).unwrap_or_else(|| alloc::handle_alloc_error(memory));
        // SAFETY: the block has the layout's size and lasts as long as the engine, and zeroes are unbound cells. Nothing runs before
        // it has been filled in. The module counts the references that its constants are copies of.
        unsafe {
            let cells = block.add(layout.cell(NameId::from_u32(0))).cast();
            let module = engine.adopt(NativeProgram {
                outline,
                context: block.as_ptr().cast_const().cast(),
                cells,
                code: &code,
            })?;
            let constants = module.constants.values().as_slice();
            block
                .add(layout.constant(ConstId::from_u32(0)))
                .cast::<Value>()
                .as_ptr()
                .copy_from(constants.as_ptr(), constants.len());
            block.cast().write(Context::new(engine, module.clone(), unallocated));
            engine.context.set(Some(OwnedContext(block.cast(), memory)));
            Ok(module)
        }
    }
}
