//! The caller's pointers, as Rust values. Each function here needs its pointer to be null or valid.

use std::{
    borrow::Cow,
    ffi::{CStr, c_char},
    str::FromStr,
};

use slidebase::ParseError;

use crate::status::{Failure, Outcome, sb_status};

fn null() -> Failure {
    Failure::input("a pointer is NULL")
}

pub unsafe fn optional_text<'a>(text: *const c_char) -> Option<Cow<'a, str>> {
    // SAFETY: it is not null, so it points at text that ends in NUL.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy())
}

pub unsafe fn text<'a>(text: *const c_char) -> Result<Cow<'a, str>, Failure> {
    // SAFETY: the same promise.
    unsafe { optional_text(text) }.ok_or_else(null)
}

pub unsafe fn parsed<T: FromStr<Err = ParseError>>(
    text: *const c_char,
) -> Result<Option<T>, Failure> {
    // SAFETY: the same promise.
    Ok(unsafe { optional_text(text) }.map(|text| text.parse()).transpose()?)
}

pub unsafe fn bytes<'a>(bytes: *const u8, length: usize) -> Result<&'a [u8], Failure> {
    // SAFETY: it is not null, so it points at so many bytes.
    (!bytes.is_null())
        .then(|| unsafe { std::slice::from_raw_parts(bytes, length) })
        .ok_or_else(null)
}

pub unsafe fn read<'a, T>(place: *const T) -> Result<&'a T, Failure> {
    // SAFETY: it is null or valid.
    unsafe { place.as_ref() }.ok_or_else(null)
}

pub unsafe fn borrow<'a, T>(place: *mut T) -> Result<&'a mut T, Failure> {
    // SAFETY: it is null or valid, and nothing else uses it during the call.
    unsafe { place.as_mut() }.ok_or_else(null)
}

/// A null place wants no value.
pub unsafe fn write<T>(place: *mut T, value: T) {
    if !place.is_null() {
        // SAFETY: it is valid for a write, and its old contents are not read.
        unsafe { place.write(value) }
    }
}

pub unsafe fn write_text(buffer: *mut c_char, room: usize, text: &str) -> Outcome {
    if buffer.is_null() || text.len() >= room {
        return Err(Failure(
            sb_status::SB_NO_ROOM,
            format!("the buffer needs {} bytes", text.len() + 1),
        ));
    }
    // SAFETY: the buffer has `room` bytes, which hold the text and its NUL.
    unsafe {
        buffer.cast::<u8>().copy_from_nonoverlapping(text.as_ptr(), text.len());
        buffer.add(text.len()).write(0);
    }
    Ok(sb_status::SB_OK)
}
