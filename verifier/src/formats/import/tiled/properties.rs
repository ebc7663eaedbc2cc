//! Gives properties their types, and the defaults of their classes.

use std::collections::BTreeSet;

use serde_json::Value as Json;
use tileproof_core::internal::Gather;

use super::document::Property;
use super::project::{CustomType, Project};
use super::{MAX_DEPTH, quoted};
use crate::formats::import::map::{Properties, Value, spelt};

/// A few classes that each hold several of the next would fill the memory.
const MAX_VALUES: usize = 1 << 21;

pub(super) struct Resolver<'p> {
    project: &'p Project,
    /// The types that a property needed, and that the project lacks.
    pub undefined: BTreeSet<String>,
    values: usize,
    /// The names that lead to the value at hand, and the classes of those that hold it.
    path: Vec<String>,
    classes: Vec<String>,
}

/// `top`, and those of `base` that it does not set.
pub(super) fn over(mut base: Properties, top: Properties) -> Properties {
    let set: BTreeSet<_> = top.keys().map(|path| path.first()).gather();
    base.retain(|path, _| !set.contains(&path.first()));
    base.extend(top);
    base
}

impl<'p> Resolver<'p> {
    pub(super) fn new(project: &'p Project) -> Self {
        Self { project, undefined: BTreeSet::new(), values: 0, path: Vec::new(), classes: Vec::new() }
    }

    pub(super) fn resolve(&mut self, properties: &[Property]) -> Result<Properties, String> {
        let mut all = Properties::new();
        properties.iter().try_for_each(|property| self.add(property, &mut all))?;
        Ok(all)
    }

    /// `own` over the defaults of `class`, if that is one for any of `users`, such as `tile`.
    pub(super) fn with_class(&mut self, class: &str, users: &[&str], own: Properties) -> Result<Properties, String> {
        let is_usable = |class: &&CustomType| class.use_as.iter().any(|user| users.contains(&&**user));
        let members = self.project.types.get(class).filter(is_usable).map_or(&[][..], |class| &class.members);
        Ok(over(self.resolve(members)?, own))
    }

    fn add(&mut self, property: &Property, all: &mut Properties) -> Result<(), String> {
        self.values += 1;
        if self.values > MAX_VALUES || self.path.len() > MAX_DEPTH {
            let name = quoted(self.path.first().unwrap_or(&property.name));
            return Err(format!("{name}: properties go past the limit of {MAX_VALUES} values, {MAX_DEPTH} deep"));
        }
        self.path.push(property.name.clone());
        if let Json::Object(set) = &property.value {
            let members = self.members(&property.propertytype, set);
            self.classes.push(property.propertytype.clone());
            members.iter().try_for_each(|member| self.add(member, all))?;
            self.classes.pop();
        } else {
            let value = self.value(property);
            all.insert(self.path.clone(), value);
        }
        self.path.pop();
        Ok(())
    }

    fn definition(&mut self, name: &str) -> Option<&'p CustomType> {
        let found = self.project.types.get(name);
        self.undefined.extend((found.is_none() && !name.is_empty()).then(|| name.to_owned()));
        found
    }

    /// Those that are `set`, and the defaults of the rest. A class within itself gives no more defaults.
    fn members(&mut self, class: &str, set: &serde_json::Map<String, Json>) -> Vec<Property> {
        let mut members = self.definition(class).map(|class| class.members.clone()).unwrap_or_default();
        if self.classes.iter().any(|outer| outer == class) {
            members.retain(|member| set.contains_key(&member.name));
        }
        for (name, value) in set {
            match members.iter_mut().find(|member| member.name == *name) {
                Some(member) => overwrite(&mut member.value, value),
                None => members.push(Property { name: name.clone(), value: value.clone(), ..Property::default() }),
            }
        }
        members
    }

    fn value(&mut self, Property { kind, propertytype, value, .. }: &Property) -> Value {
        let stored = spelt(value);
        match (&**kind, value) {
            (_, Json::Array(items)) => Value::Opaque(items.iter().map(|item| spelt(&item["value"])).collect()),
            ("object" | "file" | "color", _) => {
                let set = Vec::from_iter(Some(stored).filter(|stored| !["", "0"].contains(&&**stored)));
                if kind == "object" { Value::Reference(set) } else { Value::Opaque(set) }
            }
            (_, Json::String(text)) if !propertytype.is_empty() => {
                Value::Choice { names: text.split_terminator(',').map(str::to_owned).collect(), stored }
            }
            (_, Json::Number(number)) if !propertytype.is_empty() => {
                match self.definition(propertytype).zip(number.as_u64()).and_then(|(it, number)| chosen(it, number)) {
                    Some(names) => Value::Choice { names, stored },
                    None => Value::Unexplained { stored, of_type: propertytype.clone() },
                }
            }
            // JSON does not tell a member's number from an enum or a reference.
            ("", Json::Number(_)) if !self.classes.is_empty() => {
                let of_type = self.classes.iter().rfind(|class| !class.is_empty()).cloned().unwrap_or_default();
                Value::Unexplained { stored, of_type }
            }
            _ => Value::of(value),
        }
    }
}

fn overwrite(default: &mut Json, set: &Json) {
    match (default, set) {
        (Json::Object(defaults), Json::Object(set)) => {
            set.iter().for_each(|(name, value)| overwrite(defaults.entry(name).or_insert(Json::Null), value));
        }
        (default, set) => *default = set.clone(),
    }
}

/// The names that an enum's number stands for, unless it is past them.
fn chosen(of: &CustomType, number: u64) -> Option<Vec<String>> {
    let name = |index: u64| of.values.get(usize::try_from(index).ok()?).cloned();
    if of.values_as_flags {
        (0..u64::BITS.into()).filter(|bit| number >> bit & 1 == 1).map(name).collect()
    } else {
        name(number).map(|name| vec![name])
    }
}
