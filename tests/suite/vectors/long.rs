//! Inputs far longer than the official ones, which stop at two blocks and so never reach the
//! counter's feedback step.
//!
//! A line of `long.txt` or `long-others.txt` is `scheme seed ad_len message_len result`.
//! [`Case::from_seed`] gives the inputs; the result is the digest, or the SHA-256 of the sealed
//! message. The cases are not official, but the designers' code and at least two other
//! implementations agree on them. For SAEAES there was only one other, a model of the specification.

use super::sha256_hex;
use crate::{
    aeads::{Scheme, test_each_aead},
    case::{Case, Placement, random_bytes},
    hash::digest_on,
    scale::scaled,
};
use skinny_romulus::Backend;

/// Each with the number of cases that it has for a scheme.
const FILES: [(&str, usize); 2] = [
    (include_str!("../../long.txt"), 40),
    (include_str!("../../long-others.txt"), 25),
];

struct Line {
    seed: u64,
    ad_len: usize,
    message_len: usize,
    result: &'static str,
}

fn lines_of(scheme: &str) -> Vec<Line> {
    let has_scheme = |(file, _): &(&str, _)| file.contains(&format!("\n{scheme} "));
    let (file, count) = FILES.into_iter().find(has_scheme).expect(scheme);
    let mut lines: Vec<_> = file
        .lines()
        .filter_map(|line| line.strip_prefix(scheme)?.strip_prefix(' '))
        .map(|line| {
            let fields: Vec<_> = line.split(' ').collect();
            Line {
                seed: fields[0].parse().unwrap(),
                ad_len: fields[1].parse().unwrap(),
                message_len: fields[2].parse().unwrap(),
                result: fields[3],
            }
        })
        .collect();
    assert_eq!(lines.len(), count, "{scheme}");
    // The shortest cases come first.
    lines.truncate(scaled(count, 3));
    lines
}

test_each_aead!([skinny, others, nonceless, siblings]: aead_cases_match);
test_each_aead! {
    [skinny]:
    #[cfg_attr(miri, ignore = "too slow")]
    counter_passes_65536_blocks,
    #[ignore = "slow; only needed when the reference or the pinned values change"]
    reference_passes_65536_blocks,
}

fn aead_cases_match<A: Scheme>() {
    for (line, &placement) in lines_of(A::NAME).iter().zip(Placement::ALL.iter().cycle()) {
        let case = Case::from_seed::<A>(line.seed, line.ad_len, line.message_len);
        for backend in A::backends() {
            let result = sha256_hex(case.round_trip::<A>(backend, placement));
            assert_eq!(result, line.result, "{}", case.describe(backend, placement));
        }
    }
}

#[test]
fn hash_cases_match() {
    for line in lines_of("romulus-h") {
        let message = random_bytes(line.seed, line.message_len);
        for backend in Backend::available() {
            let result = hex::encode(digest_on(backend, &message));
            assert_eq!(
                result,
                line.result,
                "{} bytes on {}",
                message.len(),
                backend.name()
            );
        }
    }
}

/// A case with over 65,536 blocks in both inputs, and the SHA-256 of its ciphertext and tag. That
/// is pinned because the reference is too slow for this under emulation.
fn huge_case<A: Scheme>() -> (Case, &'static str) {
    let result = match A::NAME {
        "romulus-n" => "8c907da3bef018bce6c8d21e7d027e227f44a5c2aeb51cd0c90d5465d6b7b255",
        "romulus-m" => "3786b72466df013e2238548ef9955afdc547b4e7d3721610dfcbeae94e7ebef1",
        "romulus-t" => "dd354565ea19270702a88579b68a34cffb1cb12ff298c122a6e6c8d667a21da8",
        "romulus-n1" => "ea2795f21397569bfb809eff53dd4d411a030fae414b717cb3b655438bd347dc",
        "romulus-m1" => "0d4afc386798735f111ee9db9f94b54a68b1a79dd7d0204fd2b196b175a878a0",
        "romulus-n3" => "abb445043942fffff661f0073897082b8a9114bc990167893a39f5f8e758838a",
        "skinny-aead-m1" => "569a1d6536d4bcef5c079a0570aff844243fe7eb57ba92c47e1d1ad704448343",
        "skinny-aead-m1-plus" => "9a7c2f7ec2732d554f73c1c7b054290240d79f08473411e0cab860f51bd489e8",
        name => panic!("no pinned value for {name}"),
    };
    (
        Case::from_seed::<A>(1, 16 * 65_538 + 5, 16 * 65_539 + 9),
        result,
    )
}

fn counter_passes_65536_blocks<A: Scheme>() {
    let (case, expected) = huge_case::<A>();
    for backend in A::backends() {
        let sealed = case.round_trip::<A>(backend, Placement::InPlace);
        assert_eq!(sha256_hex(sealed), expected, "{}", backend.name());
    }
}

fn reference_passes_65536_blocks<A: Scheme>() {
    let (case, expected) = huge_case::<A>();
    assert_eq!(sha256_hex(case.seal_by_reference::<A>()), expected);
}
