//! The store in a file.

use skinny_romulus::nonce::{Counter, Error, FileStore};
use std::{fs, io, path::Path};

fn resume(path: &Path) -> Result<Counter<FileStore>, Error<io::Error>> {
    Counter::resume(FileStore::open(path)?, 4)
}

fn create(path: &Path) -> Result<Counter<FileStore>, Error<io::Error>> {
    Counter::create(FileStore::open(path)?, 4)
}

#[test]
fn a_file_is_created_once_and_has_one_user_at_a_time() {
    let directory = tempfile::tempdir().unwrap();
    let path = &directory.path().join("counter");
    assert!(matches!(resume(path), Err(Error::Blank)));
    let mut counter = create(path).unwrap();
    assert_eq!(counter.take().unwrap(), 0);
    // The lock belongs to the open file, so a second one meets it as another process would.
    assert!(matches!(resume(path), Err(Error::Locked)));
    drop(counter);
    assert!(matches!(create(path), Err(Error::InUse)));
    assert_eq!(resume(path).unwrap().take().unwrap(), 4);
    assert!(matches!(resume(&path.join("x")), Err(Error::Medium(_))));
}

#[test]
fn either_copy_may_be_lost_but_not_both() {
    let directory = tempfile::tempdir().unwrap();
    let path = &directory.path().join("counter");
    create(path).unwrap().take().unwrap();
    let whole = fs::read(path).unwrap();
    let garbled = |offsets: &[usize]| {
        let mut bytes = whole.clone();
        offsets.iter().for_each(|&offset| bytes[offset] ^= 4);
        bytes
    };
    for bytes in [garbled(&[0]), garbled(&[4096]), whole[..4100].to_vec()] {
        fs::write(path, bytes).unwrap();
        assert_eq!(resume(path).unwrap().take().unwrap(), 4);
    }
    for bytes in [garbled(&[0, 4096]), whole[..15].to_vec(), vec![0; 4112]] {
        fs::write(path, &bytes).unwrap();
        assert!(matches!(resume(path), Err(Error::Damaged)));
        assert!(matches!(create(path), Err(Error::Damaged)));
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}
