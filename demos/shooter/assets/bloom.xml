<?xml version="1.0"?>
<!-- Night Bloom: seeds drift out, stop and open into flowers, over a slow spray of pollen. -->
<bulletml type="vertical">
  <action label="top_seeds">
    <repeat>
      <times>3</times>
      <action>
        <actionRef label="sow"><param>1</param></actionRef>
        <actionRef label="sow"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>

  <action label="top_pollen">
    <repeat>
      <times>8</times>
      <action>
        <wait>72</wait>
        <fire><direction type="aim">-16</direction><speed>2.4</speed><bulletRef label="needle"/></fire>
        <repeat>
          <times>2</times>
          <action>
            <fire><direction type="sequence">16</direction><speed>2.4</speed><bulletRef label="needle"/></fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>

  <!-- $1 is the way that the petals curl. -->
  <action label="sow">
    <fire>
      <direction type="absolute">$rand * 360</direction>
      <bulletRef label="globe"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>4</times>
      <action>
        <fire>
          <direction type="sequence">72</direction>
          <bulletRef label="globe"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <wait>100</wait>
  </action>

  <!-- A bullet's label is the name of a shot in actors.toml. -->
  <bullet label="globe">
    <speed>5</speed>
    <action>
      <changeSpeed><speed>0.1</speed><term>55</term></changeSpeed>
      <wait>62</wait>
      <repeat>
        <times>5</times>
        <actionRef label="petal"><param>$1</param></actionRef>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <!-- Five shots, the middle one fastest. -->
  <action label="petal">
    <fireRef label="fleck"><param>$1</param><param>28</param><param>0.7</param></fireRef>
    <fireRef label="fleck"><param>$1</param><param>10</param><param>0.9</param></fireRef>
    <fireRef label="fleck"><param>$1</param><param>12</param><param>1</param></fireRef>
    <fireRef label="fleck"><param>$1</param><param>12</param><param>0.9</param></fireRef>
    <fireRef label="fleck"><param>$1</param><param>10</param><param>0.7</param></fireRef>
  </action>

  <fire label="fleck">
    <direction type="sequence">$2</direction>
    <speed>0.5 * $3</speed>
    <bullet label="kite">
      <action>
        <changeDirection><direction type="sequence">0.5 * $1</direction><term>110</term></changeDirection>
        <wait>50</wait>
        <changeSpeed><speed>$3 * (1.9 + 0.8 * $rank)</speed><term>90</term></changeSpeed>
      </action>
    </bullet>
  </fire>

  <bullet label="needle"/>
</bulletml>
