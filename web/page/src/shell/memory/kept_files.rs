//! The user's files in the browser's IndexedDB. Each record is the array `[id, file]`, under the key `id`.

use gloo::utils::window;
use gridloom_messages::FileId;
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransactionMode};

const DATABASE: &str = "gridloom";
const STORE: &str = "files";
/// The version of the stored form, which IndexedDB itself checks.
const VERSION: u32 = 1;

pub async fn list() -> Result<Vec<(FileId, File)>, JsValue> {
    let records = transact(IdbTransactionMode::Readonly, IdbObjectStore::get_all).await?;
    let mut files: Vec<(FileId, File)> =
        Array::from(&records).iter().filter_map(read_record).collect();
    files.sort_by_key(|(_, file)| file.last_modified() as u64);
    Ok(files)
}

fn read_record(record: JsValue) -> Option<(FileId, File)> {
    let record = Array::from(&record);
    let id = FileId(record.get(0).as_f64()? as u32);
    Some((id, record.get(1).dyn_into().ok()?))
}

pub async fn put(id: FileId, file: &File) -> Result<(), JsValue> {
    let key = JsValue::from(id.0);
    let record = Array::of2(&key, file);
    transact(IdbTransactionMode::Readwrite, |store| store.put_with_key(&record, &key)).await?;
    Ok(())
}

/// Deletes one file, or all of them.
pub async fn delete(only: Option<FileId>) -> Result<(), JsValue> {
    let request = |store: &IdbObjectStore| match only {
        Some(id) => store.delete(&id.0.into()),
        None => store.clear(),
    };
    transact(IdbTransactionMode::Readwrite, request).await?;
    Ok(())
}

/// Makes one request, and returns its result once that is safely stored.
async fn transact(
    mode: IdbTransactionMode,
    request: impl FnOnce(&IdbObjectStore) -> Result<IdbRequest, JsValue>,
) -> Result<JsValue, JsValue> {
    let database = open().await?;
    let transaction = database.transaction_with_str_and_mode(STORE, mode)?;
    let request = request(&transaction.object_store(STORE)?)?;
    // The database closes when the transaction ends, so that it never blocks a later version's upgrade.
    database.close();
    let ended = Promise::new(&mut |resolve, reject| {
        transaction.set_oncomplete(Some(&resolve));
        transaction.set_onabort(Some(&reject));
    });
    JsFuture::from(ended).await?;
    request.result()
}

async fn open() -> Result<IdbDatabase, JsValue> {
    let factory = window().indexed_db()?.ok_or(JsValue::NULL)?;
    let request = factory.open_with_u32(DATABASE, VERSION)?;
    let creating = request.clone();
    let create = Closure::once(move || {
        if let Ok(database) = creating.result() {
            _ = database.unchecked_into::<IdbDatabase>().create_object_store(STORE);
        }
    });
    request.set_onupgradeneeded(Some(create.as_ref().unchecked_ref()));
    let opened = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    JsFuture::from(opened).await?;
    Ok(request.result()?.unchecked_into())
}
