fn main() {
    // `include_dir!` cannot tell cargo about files that are added to the folder.
    println!("cargo::rerun-if-changed=assets");
}
