//! A struct that has grown since a release, as a caller built against that release sees it.

use super::*;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Grown {
    struct_size: u32,
    first: u32,
    appended: [u32; 2],
}

impl Default for Grown {
    fn default() -> Self {
        Self { struct_size: 16, first: 1, appended: [2, 3] }
    }
}

// SAFETY: four integers.
unsafe impl Record for Grown {
    const EARLIER_SIZES: &[usize] = &[8];
}

impl Desc for Grown {
    fn with_struct_size(self, size: usize) -> Self {
        Self { struct_size: size as u32, ..self }
    }
}

const GUARD: u32 = 0xa5a5_a5a5;

fn read_words(words: [u32; 4]) -> Result<Grown> {
    // SAFETY: no test claims more than the 16 bytes that there are.
    unsafe { read_desc("desc", words.as_ptr().cast()) }
}

#[test]
fn an_older_caller_gets_the_defaults_of_new_fields() {
    assert_eq!(read_words([8, 7, GUARD, GUARD]), Ok(Grown { first: 7, ..Grown::default() }));
}

#[test]
fn a_size_that_no_release_had_is_refused() {
    for size in [0, 4, 7, 9, 12, 15] {
        assert!(matches!(read_words([size, 7, 0, 0]), Err(Error::InvalidArgument(_))), "{size}");
    }
}

#[test]
fn an_older_caller_is_written_no_further_than_its_size() {
    let mut words = [GUARD; 4];
    // SAFETY: 8 of 16 bytes.
    unsafe { write_desc("desc", words.as_mut_ptr().cast(), 8, Grown::default()) }.unwrap();
    assert_eq!(words, [8, 1, GUARD, GUARD]);
}

#[test]
fn an_older_callers_arrays_go_by_its_stride() {
    let mut words = [GUARD; 6];
    let pointer = words.as_mut_ptr().cast::<Grown>();
    // SAFETY: two strides of 8 in 24 bytes.
    let mut array = unsafe { OutArray::new("array", pointer, 2, 8) }.unwrap();
    (10..13).for_each(|first| array.push(Grown { first, appended: [0; 2], ..Grown::default() }));
    // SAFETY: as above.
    let read: Vec<Grown> = unsafe { records("array", pointer, 2, 8) }.unwrap().collect();
    assert_eq!(words, [16, 10, 16, 11, GUARD, GUARD]);
    assert_eq!(read, [10, 11].map(|first| Grown { first, ..Grown::default() }));
}
