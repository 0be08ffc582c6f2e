//! Reads a line's words and numbers eight bytes at a time. Archive logs pad their columns unevenly, so a
//! loop over single bytes would spend its time on mispredicted branches.

const BLOCK: usize = 64;
const ONES: u64 = u64::MAX / 255;

/// Where the first `N` runs of bytes above the space begin and end, if there are so many.
#[inline]
pub(super) fn first_words<const N: usize>(line: &str) -> Option<[[u32; 2]; N]> {
    let (mut edges, mut count, mut was_in_word) = ([[line.len() as u32; 2]; N], 0, 0);
    let places = edges.as_flattened_mut();
    for (offset, block) in (0..).step_by(BLOCK).zip(line.as_bytes().chunks(BLOCK)) {
        let in_word = mask(block);
        let mut changes = in_word ^ (in_word << 1 | was_in_word);
        was_in_word = in_word >> (BLOCK - 1);
        let found = (changes.count_ones() as usize).min(places.len() - count);
        for place in &mut places[count..count + found] {
            *place = offset + changes.trailing_zeros();
            changes &= changes - 1;
        }
        count += found;
    }
    (count + 1 >= 2 * N).then_some(edges)
}

#[inline]
fn mask(block: &[u8]) -> u64 {
    let (words, rest) = block.as_chunks();
    let last = rest.iter().rev().fold(0, |mask, &byte| mask << 1 | u64::from(byte > b' '));
    words.iter().rev().fold(last, |mask, &bytes| {
        let bytes = u64::from_le_bytes(bytes);
        let high_bits =
            (((bytes & (0x7f * ONES)) + (0x7f - u64::from(b' ')) * ONES) | bytes) & (0x80 * ONES);
        // The product gathers the eight high bits in its top byte.
        mask << 8 | high_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56
    })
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
    let word = u64::from_le_bytes(*bytes.first_chunk().filter(|_| (1..=8).contains(&length))?);
    // The shift drops what follows the number, and leaves zeros before it.
    let digits = (word ^ (u64::from(b'0') * ONES)) << (64 - 8 * length);
    if (digits.wrapping_add((0x7f - 9) * ONES) | digits) & (0x80 * ONES) != 0 {
        return None;
    }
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
            prop_assert_eq!(super::first_words::<4>(&line).map(|edges| edges.map(|[start, end]| &line[start as usize..end as usize])), words.first_chunk().copied());
        }
    }
}
