//! Names the shared library, so that a program finds it wherever it is installed. The name has no
//! version, since every release keeps the interface of those before it.

fn main() {
    let argument = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "freebsd") => "-Wl,-soname,libslidebase_ffi.so",
        Ok("macos") => "-Wl,-install_name,@rpath/libslidebase_ffi.dylib",
        _ => return,
    };
    println!("cargo::rustc-cdylib-link-arg={argument}");
}
