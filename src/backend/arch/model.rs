//! AVX-512's vectors in plain Rust, so that every host can test the kernels at their width.
//!
//! It indexes memory by its data, and so is for tests only. No method is inlined, since the unrolled
//! kernels would then take minutes to compile.

use super::{
    Block, ByteMap, Gates, Nibbles, Outline, Register, Sink, Source, Vector, Wide, WideTable,
    WordVector, block_of, rows_of,
};
use core::{array::from_fn, ops::BitXor};

#[derive(Clone, Copy)]
pub(crate) struct Model<const BLOCKS: usize>([Block; BLOCKS]);

impl<const BLOCKS: usize> Model<BLOCKS> {
    pub(crate) const ZERO: Self = Self([[0; 16]; BLOCKS]);

    fn byte(&self, index: usize) -> u8 {
        self.0.as_flattened()[index]
    }

    #[inline(never)]
    fn from_bytes(byte: impl Fn(usize) -> u8) -> Self {
        Self(from_fn(|block| from_fn(|index| byte(16 * block + index))))
    }

    #[inline(never)]
    fn map32(self, map: impl Fn(u32) -> u32) -> Self {
        Self(self.0.map(|block| block_of(rows_of(&block).map(&map))))
    }

    /// Within each block, the elements of `size` bytes of both vectors in alternation.
    #[inline(never)]
    fn zip(self, other: Self, size: usize) -> [Self; 2] {
        [0, 8].map(|half| {
            Self::from_bytes(|at| {
                let element = at % 16 / size;
                [self, other][element % 2]
                    .byte(at / 16 * 16 + half + element / 2 * size + at % size)
            })
        })
    }

    /// Each element of `size` bytes becomes the one that `sources` names.
    #[inline(never)]
    fn permute(self, sources: Self, size: usize) -> Self {
        Self::from_bytes(|at| {
            let source = usize::from(sources.byte(at / size * size)) * size + at % size;
            self.byte(source % (16 * BLOCKS))
        })
    }
}

impl<const BLOCKS: usize> Outline for Model<BLOCKS> {}

impl<const BLOCKS: usize> BitXor for Model<BLOCKS> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self::from_bytes(|at| self.byte(at) ^ other.byte(at))
    }
}

impl<const BLOCKS: usize> Vector for Model<BLOCKS> {
    const FUSES: bool = true;

    fn broadcast(self, bytes: &Block) -> Self {
        Self([*bytes; BLOCKS])
    }

    fn load_half(self, &[first, second]: &[u32; 2]) -> Self {
        self.broadcast(&block_of([first, second, first, second]))
    }

    fn and(self, other: Self) -> Self {
        Self::from_bytes(|at| self.byte(at) & other.byte(at))
    }

    fn add(self, other: Self) -> Self {
        Self::from_bytes(|at| self.byte(at).wrapping_add(other.byte(at)))
    }

    fn high_nibbles(self) -> Self {
        Self::from_bytes(|at| self.byte(at) >> 4)
    }

    fn shuffle(self, indexes: Self) -> Self {
        Self::from_bytes(|at| match indexes.byte(at) {
            0x80.. => 0,
            index => self.0[at / 16][usize::from(index % 16)],
        })
    }

    fn map_bytes(bytes: Nibbles<Self>, map: &ByteMap) -> Self {
        Self::from_bytes(|at| {
            let parity = |row: u8| (row & bytes.bytes.byte(at)).count_ones() as u8 % 2;
            let rows = map.matrix.to_le_bytes().into_iter();
            rows.fold(0, |image, row| image << 1 | parity(row))
        })
    }
}

impl Register for Model<1> {
    type Pair = Model<2>;
    type Quad = Model<4>;

    fn to_block(self) -> Block {
        self.0[0]
    }

    fn load_halves(self, &[[a, b], [c, d]]: &[[u32; 2]; 2]) -> Self {
        Self([block_of([a, b, c, d])])
    }

    fn to_halves(self) -> [[u32; 2]; 2] {
        let [a, b, c, d] = rows_of(&self.0[0]);
        [[a, b], [c, d]]
    }

    fn join(self, second: Self) -> Model<2> {
        Model([self.0[0], second.0[0]])
    }

    fn split(pair: Model<2>) -> [Self; 2] {
        pair.0.map(|block| Self([block]))
    }

    fn join_pairs(Model([a, b]): Model<2>, Model([c, d]): Model<2>) -> Model<4> {
        Model([a, b, c, d])
    }

    fn split_quad(Model([a, b, c, d]): Model<4>) -> [Model<2>; 2] {
        [Model([a, b]), Model([c, d])]
    }
}

impl Gates for Model<4> {
    fn splat(self, value: u32) -> Self {
        self.map32(|_| value)
    }

    fn or(self, other: Self) -> Self {
        Self::from_bytes(|at| self.byte(at) | other.byte(at))
    }

    fn and_not(self, other: Self) -> Self {
        Self::from_bytes(|at| self.byte(at) & !other.byte(at))
    }

    fn shift_left<const BITS: i32>(self) -> Self {
        self.map32(|element| element << BITS)
    }

    fn shift_right<const BITS: i32>(self) -> Self {
        self.map32(|element| element >> BITS)
    }

    fn spread_bit(self, index: usize) -> Self {
        Self::from_bytes(|at| 0xff * (self.byte(at) >> index & 1))
    }
}

impl WordVector for Model<4> {
    const BLOCKS: usize = 4;

    fn load(self, source: &impl Source, first: usize) -> Self {
        match source.lanes_from(first).first_chunk::<64>() {
            Some(all) => Self::from_bytes(|at| all[at]),
            None => Self(from_fn(|block| source.lane(first + block))),
        }
    }

    fn store(self, sink: &mut impl Sink, first: usize) {
        match sink.lanes_from_mut(first).first_chunk_mut::<64>() {
            Some(all) => all.copy_from_slice(self.0.as_flattened()),
            None => (first..)
                .zip(&self.0)
                .for_each(|(lane, block)| sink.set_lane(lane, block)),
        }
    }

    fn zip32(self, other: Self) -> [Self; 2] {
        self.zip(other, 4)
    }

    fn zip64(self, other: Self) -> [Self; 2] {
        self.zip(other, 8)
    }
}

impl Wide for Model<4> {
    fn load_table(self, table: &WideTable) -> Self {
        Self::from_bytes(|at| table.0[at / 8].to_le_bytes()[at % 8])
    }

    fn permute16(self, sources: Self) -> Self {
        self.permute(sources, 2)
    }

    fn permute64(self, sources: Self) -> Self {
        self.permute(sources, 8)
    }

    fn xnor3(self, a: Self, b: Self) -> Self {
        (self ^ a ^ b).map32(|element| !element)
    }
}
