//! Models as safetensors files. `docs/formats.md` describes the layout.

use ndarray::{Array1, ArrayD};
use safetensors::tensor::{Dtype, SafeTensors, TensorView};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::game::Board;
use crate::learn::{Algorithm, Learned, former_values};
use crate::network::{Tensor, Tensors};
use crate::wording::to_json;

/// Version 2 has settings that a reader of version 1 would pass over. A model without them is written as 1.
const FORMAT_VERSION: u64 = 2;
const FIX: &str = "copy it again or retrain";
const METADATA_KEY: &str = "noughts";

/// What stands in for the checksum while it is being worked out.
const BLANK_CHECKSUM: &str = "crc32:00000000";

/// What a model file says about itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    format_version: u64,
    pub board: Board,
    /// For a game other than k in a row, its fingerprint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    pub learner: Algorithm,
    pub settings: toml::Table,
    pub games: u64,
    /// The logs that it had learned from before its last run, whose own is among the `settings`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_records: Vec<String>,
    checksum: String,
}

impl Header {
    /// `settings` must include the learner's hyperparameters.
    pub fn new(board: Board, learner: Algorithm, settings: toml::Table, games: u64) -> Self {
        let checksum = BLANK_CHECKSUM.to_owned();
        let has_added_settings =
            former_values(&settings).keys().any(|key| settings.contains_key(key));
        Self {
            format_version: if has_added_settings { FORMAT_VERSION } else { 1 },
            board,
            rules: board.fingerprint().map(str::to_owned),
            learner,
            settings,
            games,
            earlier_records: Vec::new(),
            checksum,
        }
    }

    /// Every log that it has learned from.
    pub fn records(&self) -> Vec<String> {
        let own = self.settings.get("from").and_then(|path| path.as_str());
        self.earlier_records.iter().map(String::as_str).chain(own).map(str::to_owned).collect()
    }
}

/// A tensor as the file holds it.
struct EncodedTensor<'a> {
    name: &'a str,
    dtype: Dtype,
    shape: &'a [usize],
    bytes: Vec<u8>,
}

impl<'a> EncodedTensor<'a> {
    fn new(name: &'a str, tensor: &'a Tensor) -> Self {
        match tensor {
            Tensor::F32(values) => {
                let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
                Self { name, dtype: Dtype::F32, shape: values.shape(), bytes }
            }
            Tensor::U32(values) => {
                let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
                Self { name, dtype: Dtype::U32, shape: values.shape(), bytes }
            }
        }
    }
}

pub fn encode(header: &Header, tensors: &Tensors) -> Vec<u8> {
    let encoded: Vec<_> =
        tensors.0.iter().map(|(name, tensor)| EncodedTensor::new(name, tensor)).collect();
    let json = |checksum| to_json(&Header { checksum, ..header.clone() });
    let data = encoded.iter().map(|tensor| tensor.bytes.as_slice());
    let checksum = checksum(&json(BLANK_CHECKSUM.to_owned()), data);
    let metadata = [(METADATA_KEY.to_owned(), json(checksum))];
    let views = encoded.iter().map(|EncodedTensor { name, dtype, shape, bytes }| {
        (*name, TensorView::new(*dtype, shape.to_vec(), bytes).expect("the shape fits the data"))
    });
    safetensors::serialize(views, Some(metadata.into()))
        .expect("the header is far below the format's limit")
}

pub fn decode(bytes: &[u8]) -> Result<(Header, Learned), String> {
    let (header, views) = verified(bytes)?;

    let mut tensors = Tensors::default();
    for (name, view) in views {
        let words = view.data().as_chunks::<4>().0.iter().copied();
        let tensor = match view.dtype() {
            Dtype::U32 => Tensor::U32(words.map(u32::from_le_bytes).collect::<Array1<_>>()),
            Dtype::F32 => {
                let values =
                    ArrayD::from_shape_vec(view.shape(), words.map(f32::from_le_bytes).collect());
                Tensor::F32(values.map_err(|error| error.to_string())?)
            }
            other => return Err(format!("tensor `{name}` is {other}, which no model uses")),
        };
        tensors.0.insert(name, tensor);
    }
    let model = header.learner.load(header.board, &header.settings, tensors)?;
    Ok((header, model))
}

type Views<'a> = Vec<(String, TensorView<'a>)>;

pub fn verified(bytes: &[u8]) -> Result<(Header, Views<'_>), String> {
    let cut = |error| {
        // A safetensors file starts with a length of eight bytes, most of them 0.
        let start = &bytes[..bytes.len().min(8)];
        let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii();
        if matches!(text, [b'{' | b'[', ..]) && !start.contains(&0) {
            return "it is JSON, and no model. To bring in a table, end its name in .json"
                .to_owned();
        }
        // A header's length may start as a pickle does, but its third byte is 0.
        if matches!(start, [0x80, 2..=5, 1..=0xff, ..]) {
            return "it is a pickle, and no model. To bring in a table of values, write greedy:FILE".to_owned();
        }
        format!("it is cut short, damaged or no safetensors file ({error}); {FIX}")
    };
    let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(cut)?;
    let json = metadata.metadata().as_ref().and_then(|keys| keys.get(METADATA_KEY));
    let json = json.ok_or("it is a safetensors file, but no noughts model")?;
    let unreadable = |error| format!("its metadata is damaged ({error}); {FIX}");
    let mut fields: serde_json::Value = serde_json::from_str(json).map_err(unreadable)?;
    if let Some(version) = fields["format_version"].as_u64().filter(|&v| v > FORMAT_VERSION) {
        return Err(format!(
            "it has format version {version}, which is newer than this program's \
             {FORMAT_VERSION}; upgrade noughts"
        ));
    }
    // Any other game is found by its rules, and only once the file is known to be whole.
    let other_game = fields["rules"]
        .is_string()
        .then(|| std::mem::replace(&mut fields["board"], Board::default().to_string().into()));
    let mut header = Header::deserialize(fields).map_err(unreadable)?;
    let mut views = SafeTensors::deserialize(bytes).map_err(cut)?.tensors();
    views.sort_by(|a, b| a.0.cmp(&b.0));
    let (before, after) = json.rsplit_once(&header.checksum).unwrap_or_default();
    let data = views.iter().map(|(_, view)| view.data());
    if checksum(&[before, BLANK_CHECKSUM, after].concat(), data) != header.checksum {
        return Err(format!(
            "its checksum does not match, so it has been altered or damaged; {FIX}"
        ));
    }
    if let (Some(name), Some(rules)) = (other_game, &header.rules) {
        header.board = Board::with_fingerprint(name.as_str().unwrap_or_default(), rules)?;
    }
    Ok((header, views))
}

fn checksum<'a>(blanked_json: &'a str, tensors: impl Iterator<Item = &'a [u8]>) -> String {
    let mut hasher = crc32fast::Hasher::new();
    std::iter::once(blanked_json.as_bytes()).chain(tensors).for_each(|bytes| hasher.update(bytes));
    format!("crc32:{:08x}", hasher.finalize())
}
