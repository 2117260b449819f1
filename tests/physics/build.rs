fn main() {
    // `include_dir!` cannot tell cargo about files that are added to the folders.
    println!("cargo::rerun-if-changed=../../assets");
    println!("cargo::rerun-if-changed=../content");
}
