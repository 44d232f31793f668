//! Replays `ALTER TABLE`. A change to the columns that cannot be followed is an error, never skipped.

use super::table::{TableReader, is_constraint, skip_item};
use crate::error::{Error, Result};
use crate::read::declared::tokens::Cursor;

/// Actions that start like a change to a column, and are not one.
const HARMLESS: &[&str] = &[
    "ADD|DROP|RENAME PARTITION",
    "ADD IF NOT EXISTS PARTITION",
    "DROP IF EXISTS PARTITION",
    "DROP|RENAME|ALTER|MODIFY CONSTRAINT",
    "DROP PRIMARY|FOREIGN|CLUSTERING KEY",
    "ADD|DROP ROW ACCESS",
    "ADD|DROP SEARCH OPTIMIZATION",
];

impl TableReader<'_> {
    pub fn alter(&mut self, cursor: &mut Cursor) -> Result<()> {
        let mut previous_verb = "";
        loop {
            let is_verb = cursor.is("ADD|DROP|RENAME|ALTER|MODIFY|CHANGE|REPLACE");
            // Snowflake and Spark let one verb take several columns.
            if !is_verb && !previous_verb.is_empty() && !cursor.is("SET|RESET|OWNER|ENABLE|DISABLE|VALIDATE")
            {
                self.apply(previous_verb, cursor)?;
            } else if is_verb && !cursor.is_any(HARMLESS) {
                previous_verb = cursor.text;
                cursor.advance();
                self.apply(previous_verb, cursor)?;
            } else {
                previous_verb = "";
            }
            skip_item(cursor)?;
            if !cursor.eat(",") {
                return Ok(());
            }
        }
    }

    fn apply(&mut self, verb: &str, cursor: &mut Cursor) -> Result<()> {
        if is_constraint(cursor) {
            return self.apply_constraint(*cursor);
        }
        cursor.eat("COLUMN|COLUMNS");
        match verb.to_ascii_uppercase().as_str() {
            "ADD" => self.add(cursor),
            "DROP" => self.drop(cursor),
            "RENAME" => self.rename(cursor),
            "ALTER" | "MODIFY" => self.modify(cursor),
            _ => Err(cannot_follow(cursor)),
        }
    }

    fn add(&mut self, cursor: &mut Cursor) -> Result<()> {
        if cursor.is("(") {
            return self.read_bracketed_list(cursor);
        }
        if !(cursor.eat("IF NOT EXISTS") && self.has_column(*cursor)?) {
            self.read_column(cursor)?;
        }
        Ok(())
    }

    fn has_column(&self, mut cursor: Cursor) -> Result<bool> {
        Ok(self.positions.contains_key(&self.types.column_name(&mut cursor)?.key))
    }

    fn drop(&mut self, cursor: &mut Cursor) -> Result<()> {
        let may_be_absent = cursor.eat("IF EXISTS");
        let is_list = cursor.eat("(");
        loop {
            if may_be_absent && !self.has_column(*cursor)? {
                cursor.advance();
            } else {
                let position = self.take_column(cursor)?;
                self.columns[position] = None;
            }
            if !(is_list && cursor.eat(",")) {
                return if is_list { cursor.expect(")") } else { Ok(()) };
            }
        }
    }

    fn rename(&mut self, cursor: &mut Cursor) -> Result<()> {
        cursor.eat("IF EXISTS");
        let position = self.take_column(cursor)?;
        cursor.expect("TO")?;
        let name = self.types.column_name(cursor)?;
        self.change(position, &|field| field.name.clone_from(&name.text));
        self.positions.insert(name.key, position);
        Ok(())
    }

    /// The position of the column named next, which no longer goes by that name.
    fn take_column(&mut self, cursor: &mut Cursor) -> Result<usize> {
        let mut start = *cursor;
        let position = self.find_column(cursor)?;
        if cursor.is(".") {
            return Err(cannot_follow(cursor));
        }
        self.positions.remove(&self.types.column_name(&mut start)?.key);
        Ok(position)
    }

    fn modify(&mut self, cursor: &mut Cursor) -> Result<()> {
        cursor.eat("IF EXISTS");
        let name = cursor.unquoted();
        let position = self.find_column(cursor)?;
        if cursor.is_any(&["SET|DROP NOT NULL", "NOT NULL"]) {
            let nullable = cursor.is("DROP");
            self.change(position, &|field| field.nullable = nullable);
        } else if cursor.eat("TYPE") || cursor.eat("SET DATA TYPE") || cursor.eat("SET TYPE") {
            self.types.builder.enter(&name)?;
            let retyped = self.types.read(cursor)?;
            self.types.builder.retreat();
            self.change(position, &|field| {
                (field.ty, field.spelling) = (retyped.ty.clone(), retyped.spelling.clone());
            });
        } else if !cursor.is("SET|UNSET|RESET|DROP|ADD|COMMENT|RESTART|OPTIONS") {
            return Err(cannot_follow(cursor));
        }
        Ok(())
    }
}

fn cannot_follow(cursor: &Cursor) -> Error {
    cursor.syntax_error(
        "This form of ALTER TABLE is not read. Use the CREATE TABLE of the table as it now stands.",
    )
}
