//! A table's columns, as they stand at one point of a script.

use std::collections::HashMap;

use super::clustering::Clustering;
use super::constraints::Rules;
use super::dialects::{INLINE_LIKE, includes};
use super::moves::{Move, arrange};
use super::options;
use super::script::TableKind;
use super::types::TypeReader;
use super::vocabulary;
use crate::tokens::{Cursor, Kind};
use parqcheck_model::dialect::Dialect;
use parqcheck_model::error::Result;
use parqcheck_model::schema::Field;

pub struct TableReader<'a> {
    pub types: TypeReader<'a>,
    /// A dropped column leaves a gap, so that positions stay true.
    pub columns: Vec<Option<Field>>,
    pub positions: HashMap<String, usize>,
    /// The positions of the partition columns.
    pub partitions: Option<Vec<usize>>,
    pub clustering: Clustering,
    /// Where the action of `ALTER TABLE` that is being followed starts.
    pub action: Option<usize>,
    pub moves: Vec<Move>,
    pub rules: Rules,
    /// Constraints yet to be applied, each with the column whose option it is.
    pub pending: Vec<(Cursor<'a>, Option<usize>)>,
    /// The name that the table being read was created under.
    pub created_as: &'a str,
    /// The offsets of the tables being read, each for the columns that it lends to the one before.
    pub open_tables: Vec<usize>,
}

impl<'a> TableReader<'a> {
    pub fn new(types: TypeReader<'a>) -> Self {
        Self {
            types,
            columns: Vec::new(),
            positions: HashMap::new(),
            partitions: None,
            clustering: Clustering::default(),
            action: None,
            moves: Vec::new(),
            rules: Rules::default(),
            pending: Vec::new(),
            created_as: "",
            open_tables: Vec::new(),
        }
    }

    /// Reads a text that is only columns: bare, in brackets, or as Spark's `struct<…>`.
    pub fn read_bare_list(&mut self, mut cursor: Cursor<'a>) -> Result<()> {
        if cursor.is("(") {
            self.read_bracketed_list(&mut cursor)?;
        } else {
            let is_struct = cursor.eat("STRUCT <");
            self.read_list(&mut cursor)?;
            if is_struct {
                cursor.expect(">")?;
            }
        }
        self.apply_constraints(false)?;
        cursor.eat(";");
        if cursor.kind == Kind::End { Ok(()) } else { Err(cursor.expected("the end of the columns")) }
    }

    pub fn read_bracketed_list(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        cursor.expect("(")?;
        self.read_list(cursor)?;
        cursor.expect(")")
    }

    fn read_list(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        while !cursor.is(")|;") && cursor.kind != Kind::End {
            if self.is_mysql_index(cursor) {
                self.read_mysql_index(cursor)?;
            } else if options::is_constraint(cursor, self.types.dialect()) || self.is_index(cursor) {
                self.read_constraint(cursor)?;
            } else if includes(INLINE_LIKE, self.types.dialect()) && cursor.eat("LIKE") {
                self.read_like(cursor)?;
            } else {
                self.read_column(cursor)?;
            }
            if !cursor.eat(",") {
                break;
            }
        }
        Ok(())
    }

    fn is_index(&self, cursor: &Cursor) -> bool {
        self.types.table_kind == TableKind::Hybrid
            && cursor.is("INDEX _ (")
            && !vocabulary::is_type(cursor.next().text, self.types.dialect())
    }

    pub fn read_constraint(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        let constraints = options::read_constraint(cursor, self.types.script)?;
        self.pending.extend(constraints.into_iter().map(|start| (start, None)));
        Ok(())
    }

    /// Returns the column's position.
    pub fn read_column(&mut self, cursor: &mut Cursor<'a>) -> Result<usize> {
        let name = self.types.column_name(cursor)?;
        let field = self.types.column(&name, cursor)?;
        let position = self.place(name.key, field);
        self.pending.extend(self.types.constraints.drain(..).map(|start| (start, Some(position))));
        Ok(position)
    }

    fn place(&mut self, key: String, field: Field) -> usize {
        // PostgreSQL merges an inherited column with its repetition. Elsewhere the diff reports a duplicate.
        if let (Some(&position), Dialect::Postgres) = (self.positions.get(&key), self.types.dialect())
            && let Some(inherited) =
                self.columns[position].as_mut().filter(|inherited| inherited.ty == field.ty)
        {
            inherited.nullable &= field.nullable;
            inherited.details_mut().fill = field.details().fill.or(inherited.details().fill);
            return position;
        }
        self.positions.insert(key, self.columns.len());
        self.columns.push(Some(field));
        self.columns.len() - 1
    }

    pub fn change(&mut self, position: usize, change: &dyn Fn(&mut Field)) {
        let Some(field) = &mut self.columns[position] else { return };
        let state = |field: &Field| (field.nullable, field.details().fill);
        let before = state(field);
        change(field);
        if state(field) != before {
            self.mark_changed(position);
        }
    }

    /// Findings on the column now point to the action that is being followed.
    pub fn mark_changed(&mut self, position: usize) {
        if let (Some(field), Some(action)) = (&mut self.columns[position], self.action) {
            field.details_mut().line = self.types.line(action);
        }
    }

    /// The position of the column named next.
    pub fn find_column(&self, cursor: &mut Cursor<'a>) -> Result<usize> {
        let start = *cursor;
        let name = self.types.column_name(cursor)?;
        self.positions.get(&name.key).copied().ok_or_else(|| start.expected("one of the table's columns"))
    }

    /// The columns, and the names of the partition keys.
    pub fn finish(mut self) -> Result<(Vec<Field>, Option<Vec<String>>)> {
        self.rules.put_on(&mut self.columns, self.types.builder)?;
        let name = |position: &usize| Some(self.columns[*position].as_ref()?.name.clone());
        let keys = self.partitions.as_ref().map(|positions| positions.iter().filter_map(name).collect());
        let order = arrange(self.columns.len(), &self.moves);
        Ok((order.into_iter().filter_map(|position| self.columns[position].take()).collect(), keys))
    }
}
