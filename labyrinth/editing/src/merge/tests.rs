use super::merge;

#[track_caller]
fn gives(typed: &str, before: &str, after: &str, expected: &str) {
    assert_eq!(merge(typed, before, after).as_deref(), Some(expected));
}

#[test]
fn only_the_changed_value_is_rewritten() {
    gives(
        "// é\n#![enable(implicit_some)]\nT( b : 30.0 /* s */ ,\ta:0x1 ) // end",
        "T(a: 1, b: 30)",
        "T(a: 1, b: 45)",
        "// é\n#![enable(implicit_some)]\nT( b : 45 /* s */ ,\ta:0x1 ) // end",
    );
    gives("(a: Some( 1 ))", "(a: 1)", "(a: 2)", "(a: Some( 2 ))");
}

#[test]
fn numbers_join_and_leave_a_list_in_its_own_manner() {
    gives("[1,3]", "[1, 3]", "[0, 1, 2, 3, 4]", "[0,1,2,3,4]");
    gives("[ 1, 3, ]", "[1, 3]", "[3]", "[ 3, ]");
    gives("[1]", "[1]", "[1, 2]", "[1, 2]");
    gives("[1]", "[1]", "[]", "[]");
    gives("[ ]", "[]", "[7]", "[7]");
    gives(
        "[\n\t1 // one\n]",
        "[1]",
        "[1, 2]",
        "[\n\t1, // one\n\t2\n]",
    );
}

#[test]
fn a_default_is_spelt_out_only_once_it_changes() {
    let (typed, before) = ("(\n  a: 1, // one\n  c: 3,\n)", "(a: 1, b: 2, c: 3)");
    gives(
        typed,
        before,
        "(a: 1, b: 2, c: 4)",
        "(\n  a: 1, // one\n  c: 4,\n)",
    );
    gives(
        typed,
        before,
        "(a: 1, b: 5, c: 3)",
        "(\n  a: 1, // one\n  b: 5,\n  c: 3,\n)",
    );
    gives(
        "Ring()",
        "(gaps: [], walls: [])",
        "(gaps: [], walls: [2])",
        "Ring(walls: [2])",
    );
}

#[test]
fn comments_outlive_the_value_beside_them() {
    gives(
        "(\n  a: 1,\n  // why\n  b: 2, // two\n  c: [\n    H(1), // trap\n  ],\n)",
        "(a: 1, b: 2, c: [H(1)])",
        "(a: 1)",
        "(\n  a: 1,\n  // why\n  // two\n  c: [\n    // trap\n  ],\n)",
    );
}

#[test]
fn moved_items_take_their_comments_along() {
    gives(
        "[\n  // first\n  A(x: 1.0), // a\n  // second\n  A(x: 2)\n]",
        "[A(x: 1), A(x: 2)]",
        "[A(x: 2), A(x: 1)]",
        "[\n  // second\n  A(x: 2),\n  // first\n  A(x: 1.0) // a\n]",
    );
}

#[test]
fn nothing_lands_inside_a_line_comment() {
    gives("[1, // one\n 2]", "[1, 2]", "[2, 1]", "[2,\n 1 // one\n]");
    gives("[ // none yet\n]", "[]", "[1]", "[ // none yet\n    1\n]");
}

#[test]
fn rows_keep_their_comments_when_two_come_to_look_alike() {
    gives(
        "[\n\"a\", // 0\n\"b\", // 1\n\"c\", // 2\n]",
        "[\"a\", \"b\", \"c\"]",
        "[\"b\", \"b\", \"d\"]",
        "[\n\"b\", // 0\n\"b\", // 1\n\"d\", // 2\n]",
    );
}

#[test]
fn json_keeps_its_layout() {
    gives(
        "{\n \"seed\": null,\n \"grid\": [[true,  true]]\n}",
        "{\"grid\": [[true, true]], \"seed\": null}",
        "{\"grid\": [[true, false]], \"seed\": null}",
        "{\n \"seed\": null,\n \"grid\": [[true,  false]]\n}",
    );
}
