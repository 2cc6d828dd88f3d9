//! A learner's state as bytes. They hold values by their places and not by their names, so whatever
//! has been released must keep its order.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn pack(state: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec(state).expect("plain data always serialises")
}

pub fn unpack<T: DeserializeOwned>(saved: &[u8]) -> Result<T, String> {
    rmp_serde::from_slice(saved).map_err(|error| error.to_string())
}

/// Writes a learner's `save` and `restore` from one list of its fields.
macro_rules! checkpoint_holds {
    ($($($field:ident).+),+) => {
        fn save(&self) -> Vec<u8> {
            $crate::learn::checkpoint::pack(&($(&self.$($field).+),+))
        }

        fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
            ($(self.$($field).+),+) = $crate::learn::checkpoint::unpack(saved)?;
            Ok(())
        }
    };
}
pub(super) use checkpoint_holds;
