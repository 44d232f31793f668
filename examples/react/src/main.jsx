import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Upload } from "./Upload.jsx";

createRoot(document.querySelector("main")).render(
  <StrictMode>
    <h1>Upload orders</h1>
    <p>Your files are checked against the table on this computer, before anything is sent.</p>
    <Upload table="CREATE TABLE orders (order_id BIGINT NOT NULL, amount DOUBLE, status STRING) USING delta" />
  </StrictMode>,
);
