//! For bench/software/slh_dsa.py: the least CPU time of some signatures, in nanoseconds, on the
//! AVX2 code of SPHINCS+. Its bytes are not those of FIPS 205, but its work is the same.

use cpu_time::ThreadTime;
use pqcrypto_sphincsplus::*;

macro_rules! time {
    ($name:expr, $count:expr, $($set:ident)*) => {
        $(if $name == stringify!($set) {
            let (_, key) = $set::keypair();
            let times = (0..$count).map(|number: u8| {
                let start = ThreadTime::now();
                std::hint::black_box($set::detached_sign(&[number; 32], &key));
                start.elapsed().as_nanos()
            });
            println!("{}", times.min().unwrap());
        })*
    };
}

fn main() {
    assert!(is_x86_feature_detected!("avx2"));
    let args: Vec<String> = std::env::args().collect();
    time!(args[1], args[2].parse().unwrap(),
        sphincssha2128ssimple sphincssha2128fsimple sphincssha2192ssimple sphincssha2192fsimple
        sphincssha2256ssimple sphincssha2256fsimple sphincsshake128ssimple sphincsshake128fsimple
        sphincsshake192ssimple sphincsshake192fsimple sphincsshake256ssimple sphincsshake256fsimple);
}
