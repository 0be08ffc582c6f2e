//! Finds a line's words from a bit mask of its bytes. Archive logs pad their columns unevenly, so a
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

#[cfg(test)]
mod tests {
    use proptest::{prop_assert_eq, proptest};

    proptest! {
        #![proptest_config(gridloom_testkit::seeded(2_000))]

        #[test]
        fn equals_splitting_at_white_space(line in "([ \t]{0,40}[0-9!é-]{0,40}){0,6}") {
            let words: Vec<&str> = line.split_ascii_whitespace().collect();
            prop_assert_eq!(super::first_words::<4>(&line).map(|edges| edges.map(|[start, end]| &line[start as usize..end as usize])), words.first_chunk().copied());
        }
    }
}
