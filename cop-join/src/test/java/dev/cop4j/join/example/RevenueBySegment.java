package dev.cop4j.join.example;

import dev.cop4j.ResultTo;
import dev.cop4j.Session;
import dev.cop4j.join.Column;
import dev.cop4j.join.Join;
import dev.cop4j.join.Query;
import dev.cop4j.join.Table;
import dev.cop4j.network.NetworkCop;
import dev.cop4j.transport.Transport;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

final class RevenueBySegment {
  private RevenueBySegment() {}

  /** The shop has orders in a database, and gets segment, count and sum_amount. */
  static Table shop(Connection database, Transport toPartner) throws IOException, SQLException {
    Table orders;
    try (Statement statement = database.createStatement();
        ResultSet rows = statement.executeQuery("SELECT customer, amount FROM orders")) {
      orders = Table.from(rows);
    }
    Query query = Query.many(orders).on("customer").groupBy("segment").sum("amount").build();
    try (Session session = Session.open(toPartner)) {
      return Join.run(session, NetworkCop.waksman(), query, ResultTo.ME).value().orElseThrow();
    }
  }

  /** The partner has one row for each customer, and learns only how many orders matched. */
  static int partner(Transport toShop) throws IOException {
    Table customers =
        Table.builder(Column.text("email"), Column.text("segment"))
            .add("ada@example.org", "gold")
            .add("bob@example.org", "silver")
            .add("cyd@example.org", "gold")
            .build();
    Query query = Query.unique(customers).on("email").groupBy("segment").sum("amount").build();
    try (Session session = Session.open(toShop)) {
      return Join.run(session, NetworkCop.waksman(), query, ResultTo.PEER).joinedRows();
    }
  }
}
