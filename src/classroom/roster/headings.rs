//! Telling from its heading what a column of a roster holds.

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    FirstName,
    LastName,
    WholeName,
    Id,
    /// Something that rosters often have and a sheet must not, such as an address.
    Other,
}

/// The words, in English, French, German and Spanish, of the headings of names. Such a heading has no
/// other word, which is how `Course name` and `Last access` are told from them.
const FIRST_NAME: [&str; 7] =
    ["first", "firstname", "given", "givenname", "forename", "prenom", "vorname"];
const LAST_NAME: [&str; 8] =
    ["last", "lastname", "family", "familyname", "surname", "famille", "nachname", "apellido"];
const WHOLE_NAME: [&str; 11] = [
    "name",
    "nom",
    "nombre",
    "student",
    "pupil",
    "learner",
    "participant",
    "eleve",
    "fullname",
    "studentname",
    "pupilname",
];
const FILLERS: [&str; 7] = ["full", "preferred", "display", "legal", "of", "de", "complet"];
/// The headings of IDs, without their spaces.
const IDS: [&str; 9] = [
    "id",
    "idnumber",
    "identifier",
    "studentid",
    "studentnumber",
    "studentno",
    "sisuserid",
    "matrikelnummer",
    "numerodidentification",
];
/// A heading with any of these words is that of an [`Other`](Column::Other) column.
const OTHERS: [&str; 13] = [
    "email", "mail", "courriel", "address", "username", "login", "grade", "mark", "score",
    "section", "group", "course", "id",
];

/// What the column under `heading` holds, if that is known.
pub fn column_under(heading: &str) -> Option<Column> {
    let plain = deunicode::deunicode(heading).to_lowercase();
    let words: Vec<&str> =
        plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if IDS.contains(&words.concat().as_str()) {
        return Some(Column::Id);
    }
    let is_in = |word: &str, list: &[&str]| {
        list.contains(&word) || list.contains(&word.trim_end_matches('s'))
    };
    let has = |list: &[&str]| words.iter().any(|word| is_in(word, list));
    if has(&OTHERS) {
        return Some(Column::Other);
    }
    // A lone `s` is what is left of `Student's name` or `Name(s)`.
    let name_words = [&FIRST_NAME[..], &LAST_NAME, &WHOLE_NAME, &FILLERS, &["s"]].concat();
    if !words.iter().all(|word| is_in(word, &name_words)) {
        return None;
    }
    match (has(&FIRST_NAME), has(&LAST_NAME)) {
        (true, false) => Some(Column::FirstName),
        (false, true) => Some(Column::LastName),
        (true, true) => Some(Column::WholeName),
        (false, false) if has(&WHOLE_NAME) => Some(Column::WholeName),
        (false, false) => None,
    }
}
