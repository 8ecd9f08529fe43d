//! Names the target's back ends as `cfg` aliases and generates the lookup tables.

use std::{env, fs, io, path::PathBuf};

#[path = "src/common/random.rs"]
#[allow(dead_code)]
mod random;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=src/common/random.rs");
    name_back_ends();
    // Unoptimised, forced inlining only makes stack frames huge.
    alias("optimized", env::var("OPT_LEVEL").is_ok_and(|level| level != "0"));

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("zobrist.rs"), zobrist_keys())?;
    fs::write(out.join("othello_rays.rs"), othello_rays())?;
    fs::write(out.join("othello_edges.bin"), othello_stable_edges())
}

fn alias(name: &str, holds: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if holds {
        println!("cargo::rustc-cfg={name}");
    }
}

fn name_back_ends() {
    let setting = |name: &str| env::var(name).unwrap_or_default();
    let arch = setting("CARGO_CFG_TARGET_ARCH");
    let features = setting("CARGO_CFG_TARGET_FEATURE");
    let has = |feature: &str| features.split(',').any(|enabled| enabled == feature);

    // Soft-float targets, such as kernels, lack SSE2 and must not touch vector registers.
    let x86 = arch == "x86_64" && has("sse2");
    // The lists are handed on, so that `features!` can check them against its own.
    let built_for = |name: &str, list: &str| {
        println!("cargo::rustc-env={name}={list}");
        let holds = x86 && list.split(',').all(has);
        alias(name, holds);
        holds
    };
    let avx2 = "avx2,bmi1,bmi2,lzcnt,popcnt";
    let avx512 = "avx512f,avx512vl,avx512bw,avx512dq,avx512cd,avx512vbmi,avx512vbmi2,avx512bitalg,avx512vpopcntdq";
    let built_for_avx2 = built_for("built_for_avx2", avx2);
    let built_for_avx512 = built_for("built_for_avx512", &format!("{avx2},{avx512}"));
    let can_detect = env::var_os("CARGO_FEATURE_STD").is_some();
    let little_endian = setting("CARGO_CFG_TARGET_ENDIAN") == "little";
    alias("has_avx2", built_for_avx2 || (x86 && can_detect));
    alias("has_avx512", built_for_avx512 || (x86 && can_detect));
    alias("has_neon", arch == "aarch64" && has("neon") && little_endian);
}

/// Users store these hashes: the seed and the order are fixed (`docs/stored-forms.md`).
fn zobrist_keys() -> String {
    let mut stream = random::SplitMix::new(u64::from_be_bytes(*b"rowbits1"));
    let mut draw = |count: usize| (0..count).map(|_| stream.next()).collect::<Vec<u64>>();
    let (black, white, ko, sizes) = (draw(441), draw(441), draw(441), draw(441));
    let white_to_move = draw(1)[0];
    format!(
        "pub static STONES: [[u64; 441]; 2] = [{black:?}, {white:?}];\n\
         pub static KOS: [u64; 441] = {ko:?};\n\
         pub static SIZES: [u64; 441] = {sizes:?};\n\
         pub const WHITE_TO_MOVE: u64 = {white_to_move};\n"
    )
}

/// For each square, the four rays towards higher bits and the four towards lower bits.
fn othello_rays() -> String {
    let ray = |square: i32, dx: i32, dy: i32| -> u64 {
        (1..8)
            .map(|step| (square % 8 + step * dx, square / 8 + step * dy))
            .filter(|(x, y)| (0..8).contains(x) && (0..8).contains(y))
            .fold(0, |bits, (x, y)| bits | 1 << (8 * y + x))
    };
    let lines = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let rays: Vec<[[u64; 4]; 2]> = (0..64)
        .map(|square| [1, -1].map(|sign| lines.map(|(dx, dy)| ray(square, sign * dx, sign * dy))))
        .collect();
    format!("{rays:?}")
}

/// At `own << 8 | other`: the discs of an edge that no way of filling it can flip.
fn othello_stable_edges() -> Vec<u8> {
    let flips = |own: usize, other: usize, square: usize| -> usize {
        let along = |squares: &mut dyn Iterator<Item = usize>| {
            let mut run = 0;
            for bit in squares.map(|x| 1 << x) {
                if other & bit == 0 {
                    return if own & bit == 0 { 0 } else { run };
                }
                run |= bit;
            }
            0
        };
        along(&mut (square + 1..8)) | along(&mut (0..square).rev())
    };

    let mut edges: Vec<(usize, usize)> =
        (0..1 << 16).map(|i| (i >> 8, i & 255)).filter(|(own, other)| own & other == 0).collect();
    // Fullest first, so that every successor is already known.
    edges.sort_by_key(|(own, other)| (own | other).count_zeros());
    let mut stable = vec![0u8; 1 << 16];
    for (own, other) in edges {
        let mut kept = own | other;
        for square in (0..8).filter(|x| (own | other) >> x & 1 == 0) {
            for (mover, rival) in [(own, other), (other, own)] {
                let flipped = flips(mover, rival, square);
                let next = (mover | flipped | 1 << square) << 8 | rival & !flipped;
                kept &= !flipped & usize::from(stable[next]);
            }
        }
        stable[own << 8 | other] = kept as u8;
    }
    stable
}
