//! The RustCrypto side of bench/software/peers.py, which describes the protocol. It knows only bare
//! LMS, so HSS's first four bytes are taken off and put back.

use cpu_time::ThreadTime;
use getrandom::{rand_core::UnwrapErr, SysRng};
use lms_signature::lms::{LmsSha256M32H10, Signature, SigningKey, VerifyingKey};
use lms_signature::ots::LmsOtsSha256N32W4;
use signature::{RandomizedSignerMut, Verifier};
use std::{env, fs, path::Path};

type Set = LmsSha256M32H10<LmsOtsSha256N32W4>;

fn message(number: u32) -> Vec<u8> {
    [&[0; 28][..], &number.to_be_bytes()].concat()
}

fn verifies(key: &VerifyingKey<Set>, signature: &[u8], message: &[u8]) -> bool {
    Signature::<Set>::try_from(signature).is_ok_and(|read| key.verify(message, &read).is_ok())
}

fn timed<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let start = ThreadTime::now();
    let result = work();
    println!("{name} {}", start.elapsed().as_nanos());
    result
}

fn main() {
    let args: Vec<String> = env::args().collect();
    let count = |at: usize| args[at].parse::<u32>().unwrap();
    let read = |name: &str| fs::read(Path::new(&args[2]).join(name)).unwrap().split_off(4);
    let mut rng = UnwrapErr(SysRng);

    let made = (0..count(3)).map(|_| timed("keygen", || SigningKey::<Set>::new(&mut rng)));
    let mut private = made.last().unwrap();
    let key = private.public();
    let mut signature = Vec::new();
    for number in 0..count(4) {
        let text = message(number);
        signature = timed("sign", || private.try_sign_with_rng(&mut rng, &text).unwrap().into());
        assert!(timed("verify", || verifies(&key, &signature, &text)));
    }

    println!("key 000000010000000600000003{}{}", hex::encode(key.id()), hex::encode(key.k()));
    println!("signature 00000000{}", hex::encode(signature));
    let theirs = VerifyingKey::<Set>::try_from(&read("key")[..]).unwrap();
    println!("accepts {}", verifies(&theirs, &read("signature"), &message(0)));
    println!("accepts-altered {}", verifies(&theirs, &read("signature"), &message(1)));
}
