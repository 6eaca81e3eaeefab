#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = std::env::temp_dir().join(format!("merels-fuzz-{}", std::process::id()));
    merels::fuzz::pocket(&folder, bytes);
});
