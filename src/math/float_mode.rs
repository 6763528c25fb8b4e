//! The default floating-point mode, whatever the host has set: round to nearest, keep denormals, trap nothing.

/// Holds this thread in the default floating-point mode, and puts the host's back when dropped.
pub(crate) struct FloatMode {
    host: Option<register::Bits>,
}

impl FloatMode {
    #[inline]
    pub fn enter() -> Self {
        let host = register::read();
        let differs = host & register::CONTROL != register::DEFAULT;
        if differs {
            register::write(register::DEFAULT);
        }
        Self { host: differs.then_some(host) }
    }
}

impl Drop for FloatMode {
    #[inline]
    fn drop(&mut self) {
        if let Some(host) = self.host {
            register::write(host);
        }
    }
}

// Part of the C boundary: Rust has no safe way to reach the control register that a host may have changed.
#[cfg(any(target_arch = "x86_64", all(target_arch = "x86", target_feature = "sse2")))]
#[allow(unsafe_code)]
mod register {
    use std::arch::asm;

    pub type Bits = u32;
    /// MXCSR without its six sticky exception flags.
    pub const CONTROL: Bits = 0xffc0;
    pub const DEFAULT: Bits = 0x1f80;

    #[inline]
    pub fn read() -> Bits {
        let mut bits = 0;
        // SAFETY: stores four bytes to a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut bits, options(nostack, preserves_flags)) };
        bits
    }

    #[inline]
    pub fn write(bits: Bits) {
        // SAFETY: the value is the default mode, or one read from this register.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const bits, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod register {
    use std::arch::asm;

    pub type Bits = u64;
    pub const CONTROL: Bits = Bits::MAX;
    pub const DEFAULT: Bits = 0;

    #[inline]
    pub fn read() -> Bits {
        let bits;
        // SAFETY: reads FPCR, which has no side effect.
        unsafe { asm!("mrs {}, fpcr", out(reg) bits, options(nostack, preserves_flags)) };
        bits
    }

    #[inline]
    pub fn write(bits: Bits) {
        // SAFETY: the value is the default mode, or one read from this register.
        unsafe { asm!("msr fpcr, {}", in(reg) bits, options(nostack, preserves_flags)) };
    }
}

/// WebAssembly has only the default mode; on other processors the host must keep to it.
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "x86", target_feature = "sse2"), target_arch = "aarch64")))]
mod register {
    pub type Bits = u32;
    pub const CONTROL: Bits = Bits::MAX;
    pub const DEFAULT: Bits = 0;

    pub fn read() -> Bits {
        DEFAULT
    }

    pub fn write(_: Bits) {}
}
