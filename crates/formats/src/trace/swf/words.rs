//! Reads a line's words and numbers eight bytes at a time. Archive logs pad their columns unevenly, so a
//! loop over single bytes would spend its time on mispredicted branches.

/// A block has as many bytes as its mask has bits.
const BLOCK: usize = 64;
/// Each of its eight bytes is 1, so a byte times this is that byte eight times over.
const ONES: u64 = u64::MAX / 255;
const HIGH_BITS: u64 = 0x80 * ONES;
const LOW_BITS: u64 = 0x7f * ONES;
/// Multiplying by this gathers the high bits of eight bytes in the product's top byte.
const GATHER: u64 = 0x0002_0408_1020_4081;

/// Where the first `N` words begin and end, if there are so many. A word is a run of bytes above the space.
#[inline]
pub(super) fn first_words<const N: usize>(line: &str) -> Option<[[u32; 2]; N]> {
    let mut edges = [[line.len() as u32; 2]; N];
    let places = edges.as_flattened_mut();
    let mut count = 0;
    let mut was_in_word = 0;
    for (offset, block) in (0..).step_by(BLOCK).zip(line.as_bytes().chunks(BLOCK)) {
        let in_word = word_mask(block);
        // A bit is set here wherever a word begins or ends.
        let mut changes = in_word ^ (in_word << 1 | was_in_word);
        was_in_word = in_word >> (BLOCK - 1);
        let found = (changes.count_ones() as usize).min(places.len() - count);
        for place in &mut places[count..count + found] {
            *place = offset + changes.trailing_zeros();
            // This clears the lowest bit that is set.
            changes &= changes - 1;
        }
        count += found;
    }
    // The last word may end with the line, which is the edge that every place began with.
    (count + 1 >= 2 * N).then_some(edges)
}

/// A mask whose bit `i` is set if byte `i` of the block is above the space.
#[inline]
fn word_mask(block: &[u8]) -> u64 {
    let (eights, rest) = block.as_chunks();
    let mut mask = 0;
    for &byte in rest.iter().rev() {
        mask = mask << 1 | u64::from(byte > b' ');
    }
    for &bytes in eights.iter().rev() {
        let bytes = u64::from_le_bytes(bytes);
        // The sum carries into a byte's high bit if its low seven bits are above the space.
        let carried = (bytes & LOW_BITS) + (0x7f - u64::from(b' ')) * ONES;
        let above_space = (carried | bytes) & HIGH_BITS;
        mask = mask << 8 | above_space.wrapping_mul(GATHER) >> 56;
    }
    mask
}

/// The value of the first `length` bytes, if they are one to nine digits and `bytes` has at least eight.
#[inline(always)]
pub(super) fn whole_number(bytes: &[u8], length: usize) -> Option<u32> {
    if length == 9 {
        let last = char::from(bytes[8]).to_digit(10)?;
        return Some(10 * up_to_eight_digits(bytes, 8)? + last);
    }
    up_to_eight_digits(bytes, length)
}

#[inline(always)]
fn up_to_eight_digits(bytes: &[u8], length: usize) -> Option<u32> {
    let word = u64::from_le_bytes(*bytes.first_chunk()?);
    if !(1..=8).contains(&length) {
        return None;
    }
    // The shift drops what follows the number, and leaves zeros before it.
    let digits = (word ^ (u64::from(b'0') * ONES)) << (64 - 8 * length);
    let above_nine = (digits.wrapping_add((0x7f - 9) * ONES) | digits) & HIGH_BITS;
    if above_nine != 0 {
        return None;
    }
    // Neighbours are joined: digits into numbers of two digits, those into four, and those into eight.
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some((fours as u32) * 10_000 + (fours >> 32) as u32)
}

#[cfg(test)]
mod tests {
    use proptest::{prop_assert_eq, proptest};

    proptest! {
        #![proptest_config(gridloom_testkit::seeded(2_000))]

        #[test]
        fn equals_parsing(number in "[0-9]{0,10}[-./:é]?[0-9]{0,2}", rest in "[ 0-9é]{8}") {
            let parsed = number.parse().ok().filter(|_| number.len() <= 9);
            prop_assert_eq!(super::whole_number(format!("{number}{rest}").as_bytes(), number.len()), parsed);
        }

        #[test]
        fn equals_splitting_at_white_space(line in "([ \t]{0,40}[0-9!é-]{0,40}){0,6}") {
            let words: Vec<&str> = line.split_ascii_whitespace().collect();
            let edges = super::first_words::<4>(&line);
            let found = edges.map(|edges| edges.map(|[start, end]| &line[start as usize..end as usize]));
            prop_assert_eq!(found, words.first_chunk().copied());
        }
    }
}
