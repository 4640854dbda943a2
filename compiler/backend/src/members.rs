//! Finds, at build time, what a member's name will mean for an object of a given kind.

use vbsc_frontend::ir::{
    Access, ClassId, Constant, FieldId, Inst, Member, NameId, Op, Operand, Outline, ProcId, Visibility,
};
use vbsc_runtime::object::ObjectKey;

use crate::predict::Objects;

/// The members of `Dictionary`, `ArrayList`, `Queue` and `Stack` that the optimiser understands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CollectionMember {
    Add,
    Count,
    Dequeue,
    Enqueue,
    Exists,
    Item,
    Items,
    Keys,
    Peek,
    Pop,
    Push,
    Remove,
}

impl CollectionMember {
    pub fn named(name: &str) -> Option<CollectionMember> {
        use CollectionMember::{Add, Count, Dequeue, Enqueue, Exists, Item, Items, Keys, Peek, Pop, Push, Remove};
        [
            ("Add", Add),
            ("Count", Count),
            ("Dequeue", Dequeue),
            ("Enqueue", Enqueue),
            ("Exists", Exists),
            ("Item", Item),
            ("Items", Items),
            ("Keys", Keys),
            ("Peek", Peek),
            ("Pop", Pop),
            ("Push", Push),
            ("Remove", Remove),
        ]
        .into_iter()
        .find_map(|(spelling, member)| spelling.eq_ignore_ascii_case(name).then_some(member))
    }
}

/// The uses of `Err` that the optimiser understands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ErrMember {
    Number,
    Clear,
    Raise,
}

impl ErrMember {
    pub fn used_by(outline: &Outline, inst: &Inst) -> Option<ErrMember> {
        let (Op::Member { name, access: Access::Get, .. }, [Operand::Const(object), arguments @ ..]) =
            (inst.op, &inst.operands[..])
        else {
            return None;
        };
        let members = match arguments {
            _ if outline.constants[*object] != Constant::Err => return None,
            [] => &[("Number", ErrMember::Number), ("Clear", ErrMember::Clear)][..],
            _ => &[("Raise", ErrMember::Raise)],
        };
        members
            .iter()
            .find(|(spelling, _)| spelling.eq_ignore_ascii_case(&outline.names[name]))
            .map(|&(_, member)| member)
    }
}

/// The procedure that serves an access to a member, if it is public.
pub fn accessor(member: Member, access: Access) -> Option<ProcId> {
    let Member::Procedures { get, let_, set } = member else { return None };
    let (procedure, visibility) = match access {
        Access::Get => get,
        Access::Let => let_,
        Access::Set => set,
    }?;
    (visibility == Visibility::Public).then_some(procedure)
}

/// The classes among `objects` that have the member, or with no name a default member.
pub fn classes_with(
    outline: &Outline,
    objects: Objects,
    name: Option<NameId>,
) -> impl Iterator<Item = (ClassId, Member)> {
    let classes = outline.classes.iter().filter(move |&(id, _)| objects.meets(Objects::class(id)));
    classes.filter_map(move |(id, class)| Some((id, class.member(name.or(class.default)?)?)))
}

/// The objects that have no default value and can be told by a set of keys, and a bit for each of those keys.
pub fn valueless(outline: &Outline) -> (Objects, u64) {
    let classes = outline.classes.iter().filter(|(_, class)| class.default.is_none());
    classes
        .filter_map(|(id, _)| Some((Objects::class(id), key_bit(id)?)))
        .fold((Objects::DICTIONARY, 1 << ObjectKey::DICTIONARY.0), |all, one| (all.0 | one.0, all.1 | one.1))
}

fn key_bit(class: ClassId) -> Option<u64> {
    1_u64.checked_shl(ObjectKey::compiled(class).0)
}

/// The candidates that results of `GetRef` among `objects` may stand for.
pub fn referred_to<'a>(
    candidates: impl IntoIterator<Item = &'a ProcId>,
    objects: Objects,
) -> impl Iterator<Item = ProcId> {
    candidates.into_iter().copied().filter(move |&procedure| objects.meets(Objects::reference(procedure)))
}

/// Classes that all have a public field of one name in the same position.
#[derive(Clone, Copy)]
pub struct SharedField {
    pub field: FieldId,
    /// A bit for the key of each class, if there are several.
    pub keys: u64,
    pub first: ClassId,
}

/// The field that a name means for every class among `objects` that has such a member, if it is the same one.
pub fn shared_field(outline: &Outline, objects: Objects, name: NameId) -> Option<SharedField> {
    let mut classes = classes_with(outline, objects, Some(name));
    let (first, Member::Field(field, Visibility::Public)) = classes.next()? else { return None };
    let keys = classes.try_fold(0, |keys, (class, member)| {
        let is_same = matches!(member, Member::Field(other, Visibility::Public) if other == field);
        Some(keys | key_bit(class).filter(|_| is_same)? | key_bit(first)?)
    })?;
    Some(SharedField { field, keys, first })
}
