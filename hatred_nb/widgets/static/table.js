// hn.Table
import { renderer, TableView } from "./table-view.js";

export default { render: renderer(TableView) };
